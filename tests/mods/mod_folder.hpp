#pragma once

#include <functional>
#include <string>

#include "bedrock/models.hpp"
#include "support/files.hpp"
#include "tactus/flipbook/picture.hpp"

// Small mods and resource packs on the disk.
namespace tactus::test {

/// Each bone has a cube of 2 pixels, which shows 8 by 4 texels from `u`, of 16 by 16.
std::string geometry_json(const std::string& name, const Names& bones, int u = 0);

/// Each clip moves each bone.
std::string animations_json(const Names& clips, const Names& bones);

/// `fields` go in its description.
std::string entity_json(const std::string& fields);

std::string tga_file(PictureSize size, const std::function<Rgba(int x, int y)>& paint);

/// Painted just where a geometry_json() with this `u` shows it.
std::string texture_for(int u = 0);

class ModFolder : public TemporaryFolder {
 public:
  explicit ModFolder(const Files& files);

  /// With its companions.
  [[nodiscard]] Result<Imported> import(const std::string& file,
                                        const ImportOptions& options = {}) const;
};

Names clip_names(const Imported& imported);

/// Of the first surface. Empty if it has none.
std::string texture_name(const Imported& imported);

/// All of them, of both kinds, a line each.
std::string warnings_of(const Imported& imported);

}  // namespace tactus::test
