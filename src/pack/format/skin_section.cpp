#include <cmath>

#include "math/text.hpp"
#include "pack/pack_data.hpp"

namespace tactus::detail {
namespace {

static_assert(sizeof(Skin::Binding) == 52, "Bindings are stored as they lie in memory.");

Result<void> check_bindings(const Skin& skin, const RigData& rig) {
  for (const Skin::Binding& binding : skin.bindings) {
    if (binding.joint >= rig.joints.size()) {
      return fail("it binds a joint that the rig does not have");
    }
    for (const auto& row : binding.inverse_bind) {
      if (!std::ranges::all_of(row, [](float value) { return std::isfinite(value); })) {
        return fail("an inverse bind matrix is not finite");
      }
    }
  }
  return {};
}

}  // namespace

Bytes encode_skin(const Skin& skin) {
  ByteWriter writer;
  writer.write_name(skin.name);
  writer.write_list(skin.bindings);
  return writer.take();
}

Result<Skin> decode_skin(ByteSpan bytes, const RigData& rig) {
  ByteReader reader(bytes);
  Skin skin;
  skin.name = reader.read_name();
  skin.bindings = reader.read_list<Skin::Binding>();
  const Result<void> checked = reader.finish().and_then([&] { return check_bindings(skin, rig); });
  if (!checked) {
    return fail("skin " + quote(skin.name), checked.error());
  }
  return skin;
}

}  // namespace tactus::detail
