#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/math/shapes.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/playback/graph.hpp"
#include "tactus/playback/modifier.hpp"
#include "tactus/playback/placement.hpp"

namespace tactus {

struct HitShape {
  std::string joint;

  /// In the joint's own space, so it follows the joint's scale too. Under a scale that is uneven, a
  /// radius takes the largest and a box stays square.
  Shape shape;
};

/// What a pack can hold besides its rig and clips. A library that has the pack has its masks,
/// parameters, graphs, modifiers and locators.
struct CharacterDefinition {
  /// A joint's weight, and that of all that hangs from it.
  struct Branch {
    std::string joint;
    Fixed weight = 1;
  };

  struct Mask {
    std::string name;

    /// Later ones override earlier ones. Any other joint has no weight.
    std::vector<Branch> branches;

    /// As in LibraryDefinition::Mask.
    std::optional<std::vector<std::string>> tracks;
  };

  std::vector<Mask> masks;
  std::vector<Parameter> parameters;
  std::vector<Graph> graphs;

  /// A HitScene uses these unless it is given others.
  std::vector<HitShape> hit_shapes;
  std::vector<Modifier> modifiers;
  std::vector<Locator> locators;
};

/// Empty if the pack has none.
Result<CharacterDefinition> character_of(const Pack& pack);

/// The pack with a character, in place of any that it had. It checks every name and number.
Result<Pack> with_character(const Pack& pack, const CharacterDefinition& character);

}  // namespace tactus
