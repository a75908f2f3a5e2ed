#pragma once

#include "run/evolution.hpp"
#include "system/text.hpp"

namespace brood {

/// The fitness, then its terms if it has several, then the measures.
TextTable assessment_rows(const Blueprint& blueprint, const Assessment& assessment);

}  // namespace brood
