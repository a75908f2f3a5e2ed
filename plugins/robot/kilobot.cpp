#include <brood/arena/body.hpp>

// A Kilobot shuffles on two vibration motors, at about 1 cm and 45 degrees a second (Rubenstein et al. 2012). Wheels
// stand in for them, with an axle that gives that rate of turning.
BROOD_PRESET(brood::Body, "kilobot",
             "The Kilobot: 33 mm wide and blind, with a short-range radio and one light sensor.",
             R"(
diameter = 0.033
axle = 0.025
max_speed = 0.01
mass = 0.016
motor_lag = 0
wheel_noise = 0.1
radio_range = 0.1

[[sensors]]
name = "light"
type = "light"
angles_deg = [0]

[[actuators]]
name = "wheels"
type = "wheels"

[[actuators]]
name = "message"
type = "broadcast"
)");
