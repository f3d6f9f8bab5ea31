#include "import/gltf/document.hpp"

#include "import/gltf/extensions.hpp"
#include "import/gltf/meshopt.hpp"
#include "import/unique_names.hpp"
#include "source/checks.hpp"

namespace tactus::detail::gltf {

Document::Document(Field root, const Container& container, const std::filesystem::path& folder)
    : root_(std::move(root)),
      folder_(folder),
      buffers_(root_[lists::buffers.key], container, folder),
      required_(required_extensions(root_)) {
  budget = Budget(container.json_bytes + buffers_.total_bytes());
  files = buffers_.files();
  check_compression();
}

bool Document::requires_extension(std::string_view name) const {
  return required_.contains(name);
}

std::size_t Document::checked(const List& list, std::size_t index) const {
  source::check_index(index, size(list), list.noun);
  return index;
}

Field Document::item(const List& list, std::size_t index) const {
  return root_[list.key].item(checked(list, index));
}

std::vector<std::string> Document::names(const List& list) {
  const Field listed = root_[list.key];
  budget.spend_bytes(listed.size() * sizeof(std::string));
  std::vector<std::string> given(listed.size());
  for (std::size_t index = 0; index < given.size(); ++index) {
    given[index] = listed.json().item(index)["name"].verbatim();
  }
  return unique_names(given, std::string(list.noun));
}

BufferSpan Document::view(std::size_t index) {
  if (!decompressed_.contains(index)) {
    const Field listed = item(lists::views, index);
    const Field compression = compression_of(listed);
    if (!compression) {
      return buffers_.slice(listed);
    }
    decompressed_.emplace(index, catch_input_error([&] {
                            return decode_meshopt(compression, buffers_.slice(compression), budget);
                          }));
  }
  return or_refuse(decompressed_.at(index).map([](const Buffer& all) { return BufferSpan(all); }));
}

Field Document::compression_of(const Field& view) const {
  for (const std::string_view name : {extensions::meshopt, extensions::khronos_meshopt}) {
    Field compression = view.extension(name);
    if (compression &&
        (requires_extension(name) || !catch_input_error([&] { return buffers_.slice(view); }))) {
      return compression;
    }
  }
  return {};
}

/// One clear error serves better than a warning for each mesh and channel.
void Document::check_compression() const {
  if (!requires_extension(extensions::khronos_meshopt)) {
    return;
  }
  for (std::size_t index = 0; index < size(lists::views); ++index) {
    const Field compression = item(lists::views, index).extension(extensions::khronos_meshopt);
    const auto stream = catch_input_error([&] { return buffers_.slice(compression); });
    check_meshopt_version(compression, stream.value_or(BufferSpan()));
  }
}

}  // namespace tactus::detail::gltf
