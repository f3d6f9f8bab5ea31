#pragma once

#include "tactus/pack/pack.hpp"
#include "tactus/source/model.hpp"

namespace tactus::test {

/// A small rig whose clips have every kind of track. tests/determinism/puppet-v1.tactus is a bake.
source::Model make_puppet();

const Pack& puppet_pack();

}  // namespace tactus::test
