#include "import/mods/file_index.hpp"

#include <algorithm>

#include "import/mods/names.hpp"
#include "import/pictures/codec.hpp"
#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::detail::bedrock {
namespace {

using Topic = FileIndex::Topic;

std::uint64_t hash_key(SourceFile::Kind kind, Topic topic, std::string_view key) {
  const auto seed = static_cast<std::uint64_t>(kind) << 8U | static_cast<std::uint64_t>(topic);
  return hash_text(topic == Topic::folder ? std::string(key) : lower_case(key), seed);
}

std::vector<std::uint64_t> hashes_of(const SourceFile& file) {
  using Kind = SourceFile::Kind;
  std::vector<std::uint64_t> hashes;
  const auto add = [&](Topic topic, std::string_view key) {
    hashes.push_back(hash_key(file.kind, topic, key));
  };
  add(Topic::folder, file.folder());
  add(Topic::name, name_key(file.title));
  for (const std::string& name : file.defines) {
    // A geometry may lack its prefix, and a material has its parent after a colon.
    add(Topic::defines, file.kind == Kind::geometry    ? geometry_key(name)
                        : file.kind == Kind::materials ? name.substr(0, name.find(':'))
                                                       : name);
    if (const std::string subject = subject_of(name); !subject.empty()) {
      add(Topic::subject, name_key(subject));
    }
  }
  for (const std::string& name : file.uses) {
    add(Topic::uses, name);
  }
  if (file.kind == Kind::picture || file.kind == Kind::animations) {
    for (const std::string& fragment : name_fragments(file.title)) {
      add(Topic::fragment, fragment);
    }
  }
  if (file.kind == Kind::picture) {
    add(Topic::folder_name, name_key(last_name_of(file.folder())));
    add(Topic::size, FileIndex::size_key(file.size));
  }
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return hashes;
}

}  // namespace

FileIndex::FileIndex(std::deque<SourceFile> files) : files_(std::move(files)) {
  for (const SourceFile& file : files_) {
    by_location_.push_back(&file);
    by_kind_[file.kind].push_back(&file);
  }
  std::ranges::stable_sort(by_location_, {}, &SourceFile::location);
  using Entry = std::pair<std::uint64_t, const SourceFile*>;
  std::vector<Entry> entries;
  for (const SourceFile* file : by_location_) {
    for (const std::uint64_t hash : hashes_of(*file)) {
      entries.emplace_back(hash, file);
    }
  }
  std::ranges::stable_sort(entries, {}, &Entry::first);
  hashes_.reserve(entries.size());
  hashed_files_.reserve(entries.size());
  for (const auto& [hash, file] : entries) {
    hashes_.push_back(hash);
    hashed_files_.push_back(file);
  }
}

Files FileIndex::of_kind(SourceFile::Kind kind) const {
  return by_kind_.contains(kind) ? by_kind_.at(kind) : Files();
}

std::span<const SourceFile* const> FileIndex::find(SourceFile::Kind kind, Topic topic,
                                                   std::string_view key,
                                                   std::string_view folder) const {
  const auto [low, high] =
      std::equal_range(hashes_.begin(), hashes_.end(), hash_key(kind, topic, key));
  const auto first = hashed_files_.begin() + (low - hashes_.begin());
  const auto last = first + (high - low);
  const auto start_of = [&](const SourceFile* file) {
    return std::string_view(file->location).substr(0, folder.size());
  };
  return {std::ranges::lower_bound(first, last, folder, {}, start_of),
          std::ranges::upper_bound(first, last, folder, {}, start_of)};
}

std::span<const SourceFile* const> FileIndex::find_nearest(SourceFile::Kind kind, Topic topic,
                                                           std::string_view key,
                                                           const SourceFile& near) const {
  for (std::string_view folder = near.folder();; folder = folder_above(folder)) {
    if (const auto found = find(kind, topic, key, folder); !found.empty() || folder.empty()) {
      return found;
    }
  }
}

const SourceFile* FileIndex::find_definition(SourceFile::Kind kind, std::string_view name,
                                             const SourceFile& near) const {
  const auto found = find_nearest(kind, Topic::defines, name, near);
  if (std::ranges::count(found, &near) != 0) {
    return &near;
  }
  return found.empty() ? nullptr : found.front();
}

const SourceFile* FileIndex::find_file(const std::filesystem::path& path) const {
  const std::string location = location_of(path);
  const auto found = std::ranges::lower_bound(by_location_, location, {}, &SourceFile::location);
  return found != by_location_.end() && (*found)->location == location ? *found : nullptr;
}

Json FileIndex::parse(const SourceFile& file) const {
  constexpr std::size_t most_kept = 16;
  const auto found =
      std::ranges::find_if(parsed_, [&](const auto& entry) { return entry.first == &file; });
  if (found != parsed_.end()) {
    parsed_.splice(parsed_.begin(), parsed_, found);
    return parsed_.front().second;
  }
  Json json = parse_file(file.path());
  if (file.kind != SourceFile::Kind::project) {
    parsed_.emplace_front(&file, json);
    parsed_.resize(std::min(parsed_.size(), most_kept));
  }
  return json;
}

TexelMask FileIndex::paint_of(const SourceFile& picture, PictureSize size) const {
  constexpr std::size_t most_kept = 2048;
  const std::pair key(&picture, size_key(size));
  if (!paints_.contains(key)) {
    if (paints_.size() == most_kept) {
      paints_.clear();
    }
    const Result<Picture> decoded = read_file(picture.path()).and_then(decode_texture);
    paints_.emplace(key, decoded ? painted_texels(*decoded, size) : TexelMask());
  }
  return paints_.at(key);
}

std::string FileIndex::size_key(PictureSize size) {
  return words(size.width, 'x', size.height);
}

std::string_view folder_above(std::string_view folder) {
  folder.remove_suffix(folder.empty() ? 0 : 1);
  return folder.substr(0, folder.rfind('/') + 1);
}

std::string last_name_of(std::string_view folder) {
  const std::string_view name = folder.substr(folder_above(folder).size());
  return lower_case(name.substr(0, name.find('/')));
}

}  // namespace tactus::detail::bedrock
