#include <brood/arena/body.hpp>

// The size is Evorobot's, and the infrared is that of Webots's Khepera1, moved onto the rim.
BROOD_PRESET(brood::Body, "khepera", "The Khepera I: 55 mm wide, with eight infrared sensors numbered from its left.",
             R"(
diameter = 0.055
axle = 0.053
max_speed = 0.08
mass = 0.07

[[sensors]]
name = "proximity"
type = "infrared"
angles_deg = [[64, 85], [41, 45], [15.5, 0], [-15.5, 0], [-41, -45], [-64, -85], [-161, 180], [161, 180]]
range = 0.05

[[actuators]]
name = "wheels"
type = "wheels"
)");
