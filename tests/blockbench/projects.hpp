#pragma once

#include <set>
#include <string>

#include "bedrock/models.hpp"
#include "tactus/flipbook/picture.hpp"

namespace tactus::test {

using source::Vector;

/// A project of version 5. `fields` is what goes in its object after "meta".
std::string project_text(const std::string& format, const std::string& fields);
Imported import_project(const std::string& format, const std::string& fields);

/// "root", with the element of id "e" if there is one, and with a "tip" a block along x.
std::string arm_outliner();

/// One clip, "a", a second long.
std::string clip_with(const std::string& animators);

/// A linear key.
std::string key_at(const std::string& channel, double time, const std::string& point);

std::string png_file(const Picture& picture);
std::string data_uri(const Picture& picture);

/// A vertex in pixels, with its normal and its UV, to three decimals.
struct PosedVertex {
  Vector position{};
  Vector normal{};
  source::Vector2 uv{};

  friend auto operator<=>(const PosedVertex&, const PosedVertex&) = default;
};

/// Skinned, at rest or at a tick of a clip.
std::vector<PosedVertex> vertices_of(const source::Model& model, std::string_view clip = "",
                                     Fixed tick = 0);
std::set<Vector> points_of(const source::Model& model, std::string_view clip = "", Fixed tick = 0);

std::size_t triangle_count(const source::Model& model);

/// In pixels, to three decimals.
Vector joint_place(const Pack& pack, std::string_view joint, std::string_view clip, Fixed tick,
                   const std::map<std::string, double>& variables = {});

/// Whether there is just one warning for each text, which contains it.
testing::AssertionResult warns_of(const Imported& imported, const Names& texts);

}  // namespace tactus::test
