// One part is a whole file. Of two, the target makes a GLB's JSON and its binary chunk.

#include "fuzz/exercise.hpp"
#include "fuzz/input.hpp"
#include "fuzz/target.hpp"
#include "import/gltf/gltf.hpp"
#include "pack/bytes.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::fuzz {
namespace {

detail::Bytes glb_of(const std::string& json, const std::string& binary) {
  constexpr std::size_t header_bytes = 28;
  detail::ByteWriter file;
  file.write_bytes(bytes_of("glTF"));
  file.write_count(2);
  file.write_count(header_bytes + json.size() + binary.size());
  file.write_count(json.size());
  file.write_bytes(bytes_of("JSON" + json));
  file.write_count(binary.size());
  file.write_bytes(bytes_of(std::string("BIN") + '\0' + binary));
  return file.take();
}

}  // namespace

Result<Imported> import_gltf_input(std::string_view input) {
  const Parts parts = split_parts(input);
  const detail::Bytes file = parts.size() == 1 ? bytes_of(input) : glb_of(parts[0], parts[1]);
  return catch_input_error([&] {
    // No path leads out of a folder that does not exist, so an input can name no real file.
    Imported imported = detail::gltf::read(file, TESTS_FOLDER "/no such folder");
    or_refuse(source::validate(imported.model));
    return imported;
  });
}

bool run_gltf(std::string_view input) {
  const Result<Imported> imported = import_gltf_input(input);
  if (!is_accepted(imported)) {
    return false;
  }
  std::ranges::for_each(imported->warnings, check_message);
  std::ranges::for_each(imported->mesh_warnings, check_message);
  return exercise_model(imported->model, input);
}

}  // namespace tactus::fuzz
