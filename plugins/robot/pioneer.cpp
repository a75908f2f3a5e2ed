#include <brood/arena/body.hpp>

// The body is the circle round the real one's length. A SICK LMS 200 has a beam for each degree, but every tenth is
// enough for a controller, and ten times as fast.
BROOD_PRESET(brood::Body, "pioneer", "The Pioneer 2DX: 440 mm wide, with a laser that covers the half circle ahead.",
             R"(
diameter = 0.44
axle = 0.33
max_speed = 0.5
mass = 9

[[sensors]]
name = "laser"
type = "laser"
noise = 0.001

[[actuators]]
name = "wheels"
type = "wheels"
)");
