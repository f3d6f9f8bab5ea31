#include "import/mods/materials/texture_search.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "import/mods/materials/uv_coverage.hpp"
#include "import/mods/names.hpp"
#include "import/mods/nearby_files.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::bedrock {
namespace {

constexpr SourceFile::Kind picture_files = SourceFile::Kind::picture;

/// It bounds the pictures that are decoded for one model.
constexpr std::size_t most_of_a_size = 256;

// A picture's score is its fit and the similarity of its name, by these weights. One with no
// likeness of name must reach a score of 1.
constexpr double weight_of_name = 0.75;
constexpr double weight_of_fit = 1.1;

/// A namesake that fits this well is taken without a look at any other.
constexpr double good_fit = 0.6;

/// Scores closer than this do not tell two pictures apart.
constexpr double least_lead = 0.08;

struct ScoredPicture {
  const SourceFile* file = nullptr;
  double likeness = 0;
  double fit = 0;
  double score = 0;
};

/// An animated texture is a column of such frames.
bool has_shape(PictureSize picture, PictureSize wanted) {
  const std::uint64_t frame = std::uint64_t{picture.width} * wanted.height;
  return frame == 0 || std::uint64_t{picture.height} * wanted.width % frame == 0;
}

bool is_extra_map(const SourceFile& picture) {
  const std::vector<std::string> parts = words_in(picture.title);
  constexpr auto suffixes =
      std::to_array<std::string_view>({"e", "glowmask", "mer", "mers", "n", "normal", "s"});
  return parts.size() > 1 && std::ranges::count(suffixes, parts.back()) != 0;
}

class TextureSearch {
 public:
  TextureSearch(const FileIndex& index, const SourceFile& model, const source::Mesh& mesh,
                PictureSize size)
      : index_(index), model_(model), size_(size), shown_(shown_texels(mesh, size)) {}

  /// The best first.
  [[nodiscard]] std::vector<ScoredPicture> rank(const Files& pictures) const {
    std::vector<ScoredPicture> ranked;
    for (const SourceFile* picture : pictures) {
      // One that is smaller than the geometry states is an item's icon.
      if (has_shape(picture->size, size_) && picture->size.width >= size_.width &&
          !is_extra_map(*picture)) {
        ScoredPicture& scored =
            ranked.emplace_back(ScoredPicture{picture, likeness(*picture), fit(*picture)});
        scored.score = weight_of_name * scored.likeness + weight_of_fit * scored.fit;
      }
    }
    std::ranges::stable_sort(ranked, std::greater(), &ScoredPicture::score);
    return ranked;
  }

 private:
  /// A model's variants are often in a folder of its name, as "lizard/green.png" is.
  [[nodiscard]] double likeness(const SourceFile& picture) const {
    constexpr double of_folder = 0.9;
    const std::string folder = last_name_of(picture.folder());
    const double of_title = std::max(similarity(model_.title, picture.title),
                                     similarity(model_.title, folder + '_' + picture.title));
    return name_key(folder) == name_key(model_.title) ? std::max(of_title, of_folder) : of_title;
  }

  [[nodiscard]] double fit(const SourceFile& file) const {
    // Most textures have just the size that the geometry states.
    constexpr double other_size = 0.8;
    const bool is_resized = size_.width != 0 && file.size.width != size_.width;
    return fit_of_texels(shown_, index_.paint_of(file, size_), size_) *
           (is_resized ? other_size : 1);
  }

  const FileIndex& index_;
  const SourceFile& model_;
  PictureSize size_;
  TexelMask shown_;
};

/// Those that are like the model in name, in a folder that is, or of its size.
Files possible_pictures(const NearbyFiles& near, const SourceFile& model, PictureSize size) {
  Files found = near.find_beside(picture_files);
  add_files(found, near.find_similar(picture_files));
  std::string folder;
  for (const std::string& word : words_in(model.title)) {
    add_files(found, near.find(picture_files, FileIndex::Topic::folder_name, folder += word));
  }
  add_files(found, near.find(picture_files, FileIndex::Topic::size, FileIndex::size_key(size),
                             most_of_a_size));
  return found;
}

/// It warns unless the best is plainly the model's. `ranked` must not be empty.
const SourceFile* take_best(std::span<const ScoredPicture> ranked, Warnings& warnings) {
  const ScoredPicture& best = ranked.front();
  Files rivals;
  for (const ScoredPicture& picture : ranked) {
    if (picture.score >= best.score - least_lead ||
        (picture.likeness == 1 && picture.fit > best.fit / 2)) {
      rivals.push_back(picture.file);
    }
  }
  if (rivals.size() > 1) {
    warnings.add("its texture is the first of ", list_files(rivals), choose_texture);
  } else if (best.likeness == 0 || (best.likeness < 1 && best.score < 1)) {
    warnings.add("no texture is named after it, and ", list_files(rivals), " fits best",
                 choose_texture);
  }
  return best.file;
}

}  // namespace

Files find_pictures(const FileIndex& index, const std::string& path, const SourceFile& near) {
  std::string wanted = '/' + lower_case(path);
  std::ranges::replace(wanted, '\\', '/');
  if (!wanted.ends_with(".png") && !wanted.ends_with(".tga")) {
    wanted += ".png";
  }
  const std::string name = wanted.substr(wanted.rfind('/'));
  const auto match = [&](const SourceFile* picture) {
    std::string location = lower_case(picture->location);
    const bool is_tga = location.ends_with(".tga");
    if (is_tga && wanted.ends_with(".png")) {
      location.replace(location.size() - 3, 3, "png");
    }
    // The game takes a TGA file before a PNG.
    return std::tuple(location.ends_with(name), location.ends_with(wanted),
                      name_key(last_name_of(picture->folder())) == name_key(near.title),
                      location.find("/entity/") != std::string::npos, is_tga);
  };
  const auto namesakes = index.find_nearest(picture_files, FileIndex::Topic::name,
                                            name_key(title_of(path_of(name.substr(1)))), near);
  Files found(namesakes.begin(), namesakes.end());
  if (!found.empty()) {
    const auto best = match(std::ranges::max(found, {}, match));
    std::erase_if(found, [&](const SourceFile* picture) {
      return !std::get<0>(best) || match(picture) != best;
    });
  }
  return found;
}

const SourceFile* find_texture(const FileIndex& index, const SourceFile& model,
                               const std::string& geometry, const source::Mesh& mesh,
                               PictureSize size, Warnings& warnings) {
  const NearbyFiles near(index, model);
  Files named = near.find(picture_files, FileIndex::Topic::name, name_key(model.title));
  if (named.empty()) {
    named = near.find(picture_files, FileIndex::Topic::name,
                      name_key(geometry.substr(geometry.find('.') + 1)));
  }
  for (const Files& certain : {near.closest_of(named), near.find_beside(picture_files)}) {
    if (certain.size() == 1 && certain.front()->folder() == model.folder()) {
      return certain.front();
    }
  }

  const TextureSearch search(index, model, mesh, size);
  std::vector<ScoredPicture> ranked = search.rank(named);
  if (!ranked.empty() && ranked.front().fit >= good_fit) {
    return ranked.front().file;
  }
  Files candidates = named;
  add_files(candidates, possible_pictures(near, model, size));
  ranked = search.rank(candidates);
  std::erase_if(ranked, [&](const ScoredPicture& picture) {
    return picture.likeness == 0 && picture.score < 1 &&
           std::ranges::count(named, picture.file) == 0;
  });
  if (!ranked.empty()) {
    return take_best(ranked, warnings);
  }
  if (named.empty()) {
    warnings.add("no texture is found for it", choose_texture);
    return nullptr;
  }
  warnings.add("its texture is ", list_files({named.front()}),
               ", which is not the size that its geometry states", choose_texture);
  return named.front();
}

}  // namespace tactus::detail::bedrock
