#pragma once

#include "bake/value_baker.hpp"
#include "pack/property_curve.hpp"
#include "tactus/bake/bake.hpp"

namespace tactus::detail {

PropertyCurve bake_property(const source::PropertyTrack& track, Fixed clip_length,
                            const BakeOptions& options, ValueBaker& values);

}  // namespace tactus::detail
