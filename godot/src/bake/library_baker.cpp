#include "bake/library_baker.hpp"

#include <set>

#include "bake/version_1.hpp"
#include "errors.hpp"
#include "project_settings.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/bake/gather.hpp"
#include "tactus/playback/library.hpp"
#include "tree/tree_names.hpp"
#include "tree/tree_reader.hpp"

namespace tactus::godot {
namespace {

source::Model with_only(source::Model model, std::string_view animation) {
  std::erase_if(model.clips, [&](const source::Clip& clip) {
    return BakedLibrary::owner_of(clip.name) != animation;
  });
  return model;
}

Pack bake_clips(const source::Model& model, int tick_rate) {
  const BakeOptions options{.tick_rate = tick_rate, .tolerance_mm = bone_tolerance_mm()};
  const Result<Baked> baked = bake(model, options);
  if (baked) {
    return baked->pack;
  }
  // A fault of the whole skeleton names a bone. Find the animation that takes it there.
  for (const source::Clip& clip : model.clips) {
    const std::string_view animation = BakedLibrary::owner_of(clip.name);
    within("animation " + quote(animation),
           [&] { or_refuse(bake(with_only(model, animation), options)); });
  }
  refuse(baked.error().message);
}

/// A tree's animations all go in the library that has its graph, so that it is one pack.
AnimationName name_in(const ReadSource& source, std::string_view full_name) {
  return source.tree ? AnimationName{"", std::string(full_name)} : AnimationName::parse(full_name);
}

std::vector<ChosenClip> clips_of(const ReadSource& source, const Pack& pack,
                                 const std::string& library) {
  std::vector<ChosenClip> clips;
  for (const Clip& clip : pack.clips()) {
    if (const AnimationName name = name_in(source, clip.name()); name.library == library) {
      clips.push_back({&pack, clip.name(), name.animation});
    }
  }
  // So that a pack is the same whether it was baked at once or piece by piece.
  std::ranges::sort(clips, {}, &ChosenClip::name);
  return clips;
}

gd::Instance<BakedLibrary> new_library(const Pack& pack) {
  auto library = gd::construct<gd::Instance<BakedLibrary>>();
  library->set_pack(pack);
  return library;
}

bool is_built_in(const BakedLibrary& library) {
  const std::string path = library.self().get_path().text();
  return path.empty() || path.find("::") != std::string::npos;
}

class BakeChecker {
 public:
  BakeChecker(const ReadSource& source, Rests rests) : source_(source), rests_(rests) {}

  bool is_fresh(const AnimationName& name, const BakedLibrary& library) {
    const Pack* pack = library.pack();
    if (pack == nullptr || pack->find_clip(name.animation) == nullptr) {
      return false;
    }
    if (!library.details().has(name.animation)) {
      // A pack file has no fingerprints.
      return rests_ == Rests::ignored;
    }
    const AnimationDetails& wanted = source_.animations.at(name.text());
    const AnimationDetails baked = library.details_of(name.animation);

    // A library in a file of its own has copies of the scene's built-in resources.
    if (is_built_in(library) && gd::Variant(baked.constants) != gd::Variant(wanted.constants)) {
      return false;
    }
    if (!baked.rest_fingerprint) {
      if (!version_1_) {
        version_1_.emplace(source_.mixer, source_.options);
      }
      return version_1_->matches(name.text(), baked.fingerprint) ||
             (rests_ == Rests::ignored && version_1_->may_match(name.text(), *pack));
    }
    return baked.fingerprint == wanted.fingerprint &&
           (rests_ == Rests::ignored || baked.rest_fingerprint == wanted.rest_fingerprint);
  }

 private:
  const ReadSource& source_;
  Rests rests_;
  std::optional<Version1Source> version_1_;
};

}  // namespace

LibrarySet bake_all(const ReadSource& source, int tick_rate) {
  const Pack all = bake_clips(source.model, tick_rate);
  LibrarySet libraries;
  for (const auto& [full_name, details] : source.animations) {
    const AnimationName name = name_in(source, full_name);
    gd::Instance<BakedLibrary>& library = libraries[name.library];
    if (!library) {
      const Pack pack = or_refuse(gather_clips(all, clips_of(source, all, name.library)));
      library = new_library(source.tree ? or_refuse(with_character(pack, *source.tree)) : pack);
    }
    library->set_details_of(name.animation, details);
  }
  return libraries;
}

std::optional<LibrarySet> bake_one(const ReadSource& source, const std::string& animation,
                                   const LibrarySet& old, int tick_rate) {
  if (source.tree) {
    return std::nullopt;
  }
  const Pack baked = bake_clips(with_only(source.model, animation), tick_rate);
  const AnimationName name = AnimationName::parse(animation);
  std::vector<ChosenClip> clips = clips_of(source, baked, name.library);
  gd::Dictionary details;

  // With the other libraries, to see that they all still go together.
  LibraryDefinition together;
  for (const auto& [library_name, library] : old) {
    const Pack* pack = library->pack();
    if (pack != nullptr && library_name != name.library) {
      together.packs.push_back({*pack, library_name + '/'});
    } else if (pack != nullptr) {
      details = library->details().duplicate();
      for (const Clip& clip : pack->clips()) {
        if (BakedLibrary::owner_of(clip.name()) != name.animation) {
          clips.push_back({pack, clip.name(), std::string(clip.name())});
        }
      }
    }
  }
  std::ranges::sort(clips, {}, &ChosenClip::name);
  const Result<Pack> merged = gather_clips(baked, clips);
  if (!merged) {
    return std::nullopt;
  }
  together.packs.push_back({*merged, name.library + '/'});
  if (!Library::create(together)) {
    return std::nullopt;
  }
  const gd::Instance<BakedLibrary> library = new_library(*merged);
  library->set_details(details);
  library->set_details_of(name.animation, source.animations.at(animation));
  return LibrarySet{{name.library, library}};
}

std::vector<std::string> find_stale(const ReadSource& source, const LibrarySet& libraries,
                                    Rests rests) {
  BakeChecker checker(source, rests);
  std::set<std::string> stale;
  std::set<std::string> source_libraries;
  for (const auto& [full_name, details] : source.animations) {
    const AnimationName name = name_in(source, full_name);
    const auto library = libraries.find(name.library);
    source_libraries.insert(name.library);
    if (library == libraries.end() || !checker.is_fresh(name, *library->second)) {
      stale.insert(full_name);
    }
  }
  for (const auto& [library_name, library] : libraries) {
    for (const std::string& animation : library->animations()) {
      const std::string full_name = AnimationName{library_name, animation}.text();
      if (source_libraries.contains(library_name) && !source.animations.contains(full_name)) {
        stale.insert(full_name);
      }
    }
  }
  const auto global = libraries.find("");
  const Pack* pack = global != libraries.end() ? global->second->pack() : nullptr;
  if (source.tree && (pack == nullptr || !has_same_tree(*pack, *source.tree))) {
    stale.emplace(tree_graph);
  }
  return {stale.begin(), stale.end()};
}

std::vector<std::string> find_stale_in_one(const ReadSource& source, const BakedLibrary& library) {
  BakeChecker checker(source, Rests::ignored);
  std::vector<std::string> stale = library.animations();
  std::erase_if(stale, [&](const std::string& animation) {
    return source.animations.contains(animation) && checker.is_fresh({"", animation}, library);
  });
  return stale;
}

gd::PackedStringArray report_bake(const std::string& node,
                                  const std::function<std::vector<std::string>()>& run) {
  try {
    const std::vector<std::string> problems = run();
    for (const std::string& problem : problems) {
      gd::print_warning(words(node, ": ", problem));
    }
    return gd::PackedStringArray(problems);
  } catch (const InputError& error) {
    const std::array failure{words("nothing was baked: ", error.what())};
    gd::print_error(words(node, ": ", failure[0]));
    return gd::PackedStringArray(failure);
  }
}

std::string list_some(std::span<const std::string> animations) {
  constexpr std::size_t max_named = 5;
  std::string names;
  for (const std::string& name : animations.first(std::min(animations.size(), max_named))) {
    names += (names.empty() ? "" : ", ") + name;
  }
  return animations.size() > max_named ? words(names, ", ", animations.size() - max_named, " more")
                                       : names;
}

}  // namespace tactus::godot
