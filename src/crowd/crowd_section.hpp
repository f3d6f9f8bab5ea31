#pragma once

#include "pack/bytes.hpp"
#include "tactus/crowd/crowd_model.hpp"

namespace tactus::detail {

/// CrowdModel::read() is the way back.
Bytes encode_crowd(const CrowdModel& model);

}  // namespace tactus::detail
