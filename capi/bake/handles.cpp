#include "bake/handles.hpp"

#include "tactus/io/file.hpp"

namespace tactus::capi {
namespace {

void pass_on(tactus_status status) {
  if (status != TACTUS_OK) {
    throw Failure{status, tactus_last_error()};
  }
}

}  // namespace

Pack pack_from_c(const tactus_pack* handle) {
  const void* bytes = nullptr;
  std::size_t size = 0;
  pass_on(tactus_pack_to_bytes(handle, &bytes, &size));
  return take(Pack::from_bytes(require_bytes(bytes, size)));
}

tactus_pack* pack_to_c(const Pack& pack) {
  const std::vector<std::byte> bytes = pack.to_bytes();
  tactus_pack* handle = nullptr;
  pass_on(tactus_pack_from_bytes(bytes.data(), bytes.size(), &handle));
  return handle;
}

std::vector<std::filesystem::path> paths_from_c(const char* const* paths, std::size_t count) {
  std::vector<std::filesystem::path> converted;
  std::ranges::transform(require_texts(paths, count, "the list of paths"),
                         std::back_inserter(converted), path_of);
  return converted;
}

std::vector<std::string> texts_of(std::span<const std::filesystem::path> paths) {
  std::vector<std::string> texts;
  std::ranges::transform(paths, std::back_inserter(texts), utf8_of);
  return texts;
}

source::Transform from_c(const tactus_transform& transform) {
  source::Transform converted;
  std::ranges::copy(transform.translation, converted.translation.begin());
  std::ranges::copy(transform.rotation, converted.rotation.begin());
  std::ranges::copy(transform.scale, converted.scale.begin());
  return converted;
}

std::vector<std::vector<source::Vector>> runs_from_c(const float* positions, std::size_t run_count,
                                                     std::size_t vertex_count) {
  std::vector<std::vector<source::Vector>> runs;
  for (std::size_t run = 0; positions != nullptr && run < run_count; ++run) {
    runs.push_back(groups_from_c<3, double>(positions + run * vertex_count * 3, vertex_count));
  }
  return runs;
}

std::optional<std::size_t> index_from_c(std::int64_t index, const char* name) {
  return index != -1 ? std::optional(require_choice<std::size_t>(index, INT32_MAX, name))
                     : std::nullopt;
}

}  // namespace tactus::capi
