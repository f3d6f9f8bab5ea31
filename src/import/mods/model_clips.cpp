#include <algorithm>
#include <map>
#include <set>

#include "import/bedrock/clips.hpp"
#include "import/mods/assembly.hpp"
#include "import/mods/clip_search.hpp"
#include "import/mods/names.hpp"
#include "import/mods/nearby_files.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::bedrock {
namespace {

using Holds = SourceFile::Kind;

class ClipCollector {
 public:
  explicit ClipCollector(Assembly& assembly)
      : assembly_(assembly),
        index_(assembly.index),
        choice_(assembly.choice),
        warnings_(assembly.warnings) {
    const std::vector<source::Joint>& joints = assembly.model.joints;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
      exact_joints_.emplace(joints[joint].name, joint);
      loose_joints_.emplace(lower_case(joints[joint].name), joint);
    }
  }

  std::vector<Located> run(Project* project) && {
    for_each_own(Holds::animations, "animations", [&](const SourceFile&, const Json& clip) {
      warnings_.attempt("clip " + quote(clip.key()),
                        [&] { add_clip(read_animation(clip, warnings_)); });
    });
    exported_ = clip_names_;
    for_each_own(Holds::controllers, "animation_controllers",
                 [&](const SourceFile& file, const Json& controller) {
                   controllers_.push_back({file.label(), controller});
                 });
    if (project != nullptr) {
      add_project(*choice_.file, *project);
    }
    for (const SourceFile* file : choice_.given) {
      if (file->kind == Holds::project && file != choice_.file) {
        // Only its clips are used, so the faults of its cubes do not matter.
        Warnings unused;
        Project other;
        warnings_.attempt(file->label(),
                          [&] { other = read_bbmodel(assembly_.read(*file), unused); });
        add_project(*file, other);
      }
    }
    return std::move(controllers_);
  }

 private:
  /// The files that the user gave, those that the entity needs, and those that are named after it.
  Files files_of(Holds kind) {
    Files files = choice_.given;
    std::erase_if(files, [&](const SourceFile* file) { return file->kind != kind; });
    const bool is_chosen = kind == Holds::animations && !assembly_.options.animations.empty();
    if (choice_.entity != nullptr) {
      Files needed = is_chosen ? Files() : files_named_after(index_, *choice_.entity, kind);
      for (const std::string& name : choice_.entity->uses) {
        if (const SourceFile* file = index_.find_definition(kind, name, *choice_.entity)) {
          add_files(needed, {&file, 1});
        }
      }
      std::ranges::sort(needed, {}, &SourceFile::location);
      add_files(files, needed);
    }
    if (is_chosen) {
      add_files(files, chosen_animations());
    } else if (choice_.file != nullptr && choice_.file->kind == Holds::geometry) {
      const bool must_search = kind == Holds::animations && files.empty();
      add_files(files, must_search ? search_for_animations()
                                   : files_named_after(index_, *choice_.file, kind));
    }
    return files;
  }

  Files search_for_animations() {
    std::set<std::string> bones;
    for (const auto& joint : loose_joints_) {
      bones.insert(joint.first);
    }
    return warnings_.within(choice_.file->label(), [&] {
      return find_animations(index_, *choice_.file, choice_.geometry, bones, warnings_);
    });
  }

  /// Each by its path or the end of it, or by its file's name.
  [[nodiscard]] Files chosen_animations() const {
    Files files;
    for (const std::string& name : assembly_.options.animations) {
      const SourceFile* file = index_.find_file(path_of(name));
      const auto namesakes =
          index_.find_nearest(Holds::animations, FileIndex::Topic::name,
                              name_key(title_of(path_of(name))), choice_.main_file());
      for (const SourceFile* namesake : namesakes) {
        const bool is_exact = namesake->location.ends_with('/' + name) || namesakes.size() == 1;
        file = file == nullptr && is_exact ? namesake : file;
      }
      if (file == nullptr || file->kind != Holds::animations) {
        refuse(choice_.main_file().label(), ": there is no animation file ", quote(name));
      }
      files.push_back(file);
    }
    return files;
  }

  /// A file may hold the clips of several models.
  template <typename Add>
  void for_each_own(Holds kind, const char* list, Add add) {
    for (const SourceFile* file : files_of(kind)) {
      const bool is_given = std::ranges::count(choice_.given, file) != 0;
      const bool has_own_subject = std::ranges::any_of(
          file->defines, [&](const std::string& name) { return is_about_this_model(name); });
      warnings_.attempt(file->label(), [&] {
        if (!assembly_.read(*file)["includes"].items().empty()) {
          warnings_.add("its \"includes\" are not followed; name all the files with --animations");
        }
        for (const Json& member : assembly_.read(*file)[list].members()) {
          const std::string& name = member.key();
          const bool is_others = has_own_subject && is_about_another_model(name);
          if (is_given || (entity_count(name) != 0 ? is_used_from(*file, name) : !is_others)) {
            add(*file, member);
          }
        }
        warn_of_missing_bones();
      });
    }
  }

  /// How many of the pack's entities name a clip or a controller.
  [[nodiscard]] std::size_t entity_count(const std::string& name) const {
    if (choice_.entity == nullptr) {
      return 0;
    }
    const std::string_view folder = choice_.entity->folder();
    return index_
        .find(Holds::entity, FileIndex::Topic::uses, name, pack_folder(folder).value_or(folder))
        .size();
  }

  [[nodiscard]] bool is_used_from(const SourceFile& file, const std::string& name) const {
    return std::ranges::binary_search(choice_.entity->uses, lower_case(name)) &&
           index_.find_definition(file.kind, name, *choice_.entity) == &file;
  }

  [[nodiscard]] bool is_about_this_model(const std::string& name) const {
    const std::string subject = subject_of(name);
    return !subject.empty() && (name_key(subject) == name_key(choice_.main_file().title) ||
                                geometry_key(subject) == geometry_key(choice_.geometry));
  }

  [[nodiscard]] bool is_about_another_model(const std::string& name) const {
    const std::string subject = subject_of(name);
    return !subject.empty() && !is_about_this_model(name) &&
           (NearbyFiles(index_, choice_.main_file()).has_other_model(subject) ||
            index_.find_definition(Holds::geometry, geometry_key(subject), choice_.main_file()) !=
                nullptr);
  }

  void add_project(const SourceFile& file, Project& project) {
    warnings_.within(file.label(), [&] {
      std::size_t repeats = 0;
      for (LooseClip& loose : std::exchange(project.clips, {})) {
        if (exported_.contains(loose.clip.name)) {
          ++repeats;
        } else {
          const std::string place = "clip " + quote(loose.clip.name);
          warnings_.within(place, [&] { add_clip(std::move(loose)); });
        }
      }
      warn_of_missing_bones();
      if (repeats != 0) {
        warnings_.add(repeats,
                      " of its clips are also in an animation file, and are taken from there");
      }
    });
    for (const Json& controller : std::exchange(project.controllers, {}).members()) {
      controllers_.push_back({file.label(), controller});
    }
  }

  /// Once for a file, since its clips mostly share them.
  void warn_of_missing_bones() {
    if (!misfit_clips_.empty()) {
      warnings_.add(misfit_clips_.size() == 1 ? "clip " : "clips ", list_names(misfit_clips_),
                    misfit_clips_.size() == 1 ? " moves" : " move", " bones that the model lacks: ",
                    list_names({missing_bones_.begin(), missing_bones_.end()}));
    }
    misfit_clips_.clear();
    missing_bones_.clear();
  }

  void add_clip(LooseClip loose) {
    std::vector<source::Bone> found;
    std::vector<std::string> missing;
    for (std::size_t index = 0; index < loose.bone_names.size(); ++index) {
      const std::string& name = loose.bone_names[index];
      if (const auto joint = loose_joints_.find(lower_case(name)); joint != loose_joints_.end()) {
        found.push_back(std::move(loose.clip.bedrock.bones[index]));
        found.back().joint = exact_joints_.contains(name) ? exact_joints_[name] : joint->second;
      } else {
        missing.push_back(name);
      }
    }
    // A clip that entities share is meant to move whichever of its bones each has.
    if (!missing.empty() && entity_count(loose.clip.name) < 2) {
      misfit_clips_.push_back(loose.clip.name);
      missing_bones_.insert(missing.begin(), missing.end());
    }
    if (!clip_names_.insert(loose.clip.name).second) {
      warnings_.add("it has the name of an earlier one, and so is given a number");
    }
    loose.clip.bedrock.bones = std::move(found);
    assembly_.model.clips.push_back(std::move(loose.clip));
  }

  Assembly& assembly_;
  const FileIndex& index_;
  const ModelChoice& choice_;
  Warnings& warnings_;
  std::vector<Located> controllers_;

  std::map<std::string, std::size_t> exact_joints_;
  std::map<std::string, std::size_t> loose_joints_;

  /// Of the file that is being read.
  std::vector<std::string> misfit_clips_;
  std::set<std::string> missing_bones_;

  /// Of all the clips so far, and of those from animation files.
  std::set<std::string> clip_names_;
  std::set<std::string> exported_;
};

}  // namespace

std::vector<Located> add_clips(Assembly& assembly, Project* project) {
  return ClipCollector(assembly).run(project);
}

}  // namespace tactus::detail::bedrock
