#include <brood/arena/body.hpp>

// The figures are those of ARGoS's e-puck. Its response in metres, 1.08212 - 36.8961 d + 298.701 d^2, is rescaled to
// shares of the range.
BROOD_PRESET(brood::Body, "epuck", "The e-puck: 70 mm wide, with eight infrared sensors numbered clockwise from ahead.",
             R"(
diameter = 0.07
axle = 0.053
max_speed = 0.12
mass = 0.15

[[sensors]]
name = "proximity"
type = "infrared"
angles_deg = [-17, -50, -90, -150, 150, 90, 50, 17]
range = 0.05
response = [1.08212, -1.844805, 0.7467525]

[[actuators]]
name = "wheels"
type = "wheels"
)");
