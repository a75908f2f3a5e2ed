#pragma once

// All that a component that runs in episodes usually needs. docs/plugins.md is the guide.

#include <brood/arena/body.hpp>
#include <brood/arena/queries.hpp>
#include <brood/arena/radio.hpp>
#include <brood/arrays.hpp>
#include <brood/behaviour.hpp>
#include <brood/c_code.hpp>
#include <brood/controller.hpp>
#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/learner.hpp>
#include <brood/math.hpp>
#include <brood/simple.hpp>

#include <algorithm>
