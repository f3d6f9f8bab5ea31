#include "import/mods/clip_search.hpp"

#include <algorithm>
#include <functional>

#include "import/mods/names.hpp"
#include "import/mods/nearby_files.hpp"
#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

constexpr SourceFile::Kind animation_files = SourceFile::Kind::animations;
constexpr const char* choose_animations =
    "; to choose, bake it alone with --animations, or set the Animations import option";

/// Clips outlive the bones that an artist deletes, so a model's own may fit no better than this.
constexpr double least_fit_with_name = 0.5;

/// With no likeness of name, most humanoids' clips would fit each other.
constexpr double least_fit_alone = 0.9;
constexpr std::size_t fewest_bones_alone = 4;

class AnimationSearch {
 public:
  AnimationSearch(const FileIndex& index, const SourceFile& model,
                  const std::set<std::string>& bones)
      : near_(index, model), model_(model), bones_(bones) {}

  /// The share of the bones that a file moves which the model has.
  [[nodiscard]] double fit(const SourceFile* file) const {
    const auto found = std::ranges::count_if(
        file->uses, [&](const std::string& bone) { return bones_.contains(bone); });
    return file->uses.empty() ? 1
                              : static_cast<double>(found) / static_cast<double>(file->uses.size());
  }

  /// Such as "bat_fly.animation.json", or one with the clip "animation.bat.fly".
  [[nodiscard]] Files extensions_of_name(const std::string& geometry) const {
    Files found = near_.find_similar(animation_files);
    const std::vector<std::string> own = words_in(model_.title);
    std::erase_if(found, [&](const SourceFile* file) {
      const std::vector<std::string> other = words_in(file->title);
      // One that moves only a few of many bones is more likely for a prop, such as a mask.
      const bool is_slight =
          file->uses.size() < fewest_bones_alone && 2 * file->uses.size() < bones_.size();
      return is_slight || std::ranges::mismatch(own, other).in1 != own.end();
    });
    const std::string subject = geometry_key(geometry).substr(std::string_view("geometry.").size());
    for (const std::string& name : {model_.title, subject}) {
      // Blockbench gives these to every model that is not named.
      if (name != "unknown" && name != "model" && name != "custom_model") {
        add_files(found, near_.find(animation_files, FileIndex::Topic::subject, name_key(name)));
      }
    }
    std::erase_if(found, [&](const SourceFile* file) {
      return fit(file) < least_fit_alone || belongs_to_other(*file);
    });
    return found;
  }

  /// The likeliest first.
  [[nodiscard]] Files similar_in_name() const {
    Files found = near_.find_similar(animation_files);
    std::erase_if(found, [&](const SourceFile* file) {
      const bool is_doubtful = !contains_name(*file) && near_.has_other_model(file->title);
      return is_doubtful ? !fits_by_bones(file)
                         : file->uses.empty() || fit(file) < least_fit_with_name;
    });
    std::ranges::stable_sort(found, std::greater(), [&](const SourceFile* file) {
      return 2 * fit(file) + similarity(model_.title, file->title) +
             (contains_name(*file) ? 0.5 : 0);
    });
    return found;
  }

  /// Those that move the most bones first.
  [[nodiscard]] Files fitting_bones() const {
    Files found;
    for (const std::string& bone : bones_) {
      add_files(found, near_.find(animation_files, FileIndex::Topic::uses, bone));
    }
    std::erase_if(found, [&](const SourceFile* file) { return !fits_by_bones(file); });
    std::ranges::stable_sort(found, std::greater(), [&](const SourceFile* file) {
      return std::pair(fit(file), file->uses.size());
    });
    return found;
  }

  /// Whether either name holds the other, as "cave_spider" holds "spider".
  [[nodiscard]] bool contains_name(const SourceFile& file) const {
    const std::string own = name_key(model_.title);
    const std::string other = name_key(file.title);
    return own.find(other) != std::string::npos || other.find(own) != std::string::npos;
  }

 private:
  [[nodiscard]] bool fits_by_bones(const SourceFile* file) const {
    return file->uses.size() >= fewest_bones_alone && fit(file) >= least_fit_alone;
  }

  /// Whether another model's name begins the file's, and is longer than this model's.
  [[nodiscard]] bool belongs_to_other(const SourceFile& file) const {
    std::string start;
    for (const std::string& word : words_in(file.title)) {
      start += word;
      if (start.size() > name_key(model_.title).size() && near_.has_other_model(start)) {
        return true;
      }
    }
    return near_.has_other_model(file.title);
  }

  NearbyFiles near_;
  const SourceFile& model_;
  const std::set<std::string>& bones_;
};

}  // namespace

Files files_named_after(const FileIndex& index, const SourceFile& model, SourceFile::Kind kind) {
  const NearbyFiles near(index, model);
  Files found = near.closest_of(near.find(kind, FileIndex::Topic::name, name_key(model.title)));
  add_files(found, near.find_beside(kind));
  return found;
}

Files find_animations(const FileIndex& index, const SourceFile& model, const std::string& geometry,
                      const std::set<std::string>& bones, Warnings& warnings) {
  const AnimationSearch search(index, model, bones);
  Files named = files_named_after(index, model, animation_files);
  Files own = named;
  std::erase_if(own, [&](const SourceFile* file) {
    return file->folder() != model.folder() && search.fit(file) < least_fit_with_name;
  });
  add_files(own, search.extensions_of_name(geometry));
  if (!own.empty()) {
    return own;
  }

  if (Files similar = search.similar_in_name(); !similar.empty()) {
    const SourceFile* best = similar.front();
    std::erase_if(similar, [&](const SourceFile* file) {
      return search.fit(file) < search.fit(best) ||
             (search.contains_name(*best) && !search.contains_name(*file));
    });
    if (similar.size() > 1) {
      warnings.add("its clips are from the first of ", list_files(similar), choose_animations);
    } else if (!search.contains_name(*best)) {
      warnings.add("no clips are named after it, and ", quote(best->file_name()), " fits best",
                   choose_animations);
    }
    return {best};
  }
  if (const Files fitting = search.fitting_bones(); !fitting.empty() && named.empty()) {
    warnings.add("it has no clips, since none are named after it, but its bones fit ",
                 list_files(fitting), choose_animations);
  }
  return named;
}

}  // namespace tactus::detail::bedrock
