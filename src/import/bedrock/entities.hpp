#pragma once

#include <span>

#include "import/bedrock/shelf.hpp"

// What entity files say of geometries and their textures.
namespace tactus::detail::bedrock {

/// Either may lack its "geometry.".
bool names_geometry(const std::string& name, const std::string& geometry);

/// Such as "default" or "baby". Empty if the entity does not use the geometry.
std::string role_of_geometry(const Document& entity, const std::string& geometry);

/// Of those that use a geometry, the one that it was most likely made for, or null.
const Document* entity_of_geometry(std::span<const Document* const> entities,
                                   const std::string& geometry, const std::filesystem::path& file);

/// The paths of all the entity's textures, with the likeliest for the geometry first.
std::vector<std::string> textures_for_geometry(const Document& entity, const std::string& geometry);

}  // namespace tactus::detail::bedrock
