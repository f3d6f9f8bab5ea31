#include "math/text.hpp"
#include "pack/layout.hpp"
#include "pack/property_curve.hpp"

namespace tactus::detail {
namespace {

static_assert(sizeof(Timing) == 12, "Timings are stored as they lie in memory.");

void write_keys(const Keys& keys, ByteWriter& writer) {
  keys.times.write(writer);
  writer.write_array(keys.values);
  writer.write_list(keys.handles);
  writer.write_list(keys.timings);
}

bool is_valid_timing(const Timing& timing) {
  const auto is_share = [](std::int32_t number) { return number >= 0 && number <= 1 << fine_bits; };
  return timing.kind <= Timing::Kind::bezier && timing.curve <= Easing::bounce &&
         timing.end <= EaseEnd::in_out && std::ranges::all_of(timing.numbers, is_share);
}

Result<void> read_keys(ByteReader& reader, ValueType type, std::size_t text_count, Keys& keys) {
  Result<KeyTimes> times = KeyTimes::read(reader);
  if (!times) {
    return fail(times.error());
  }
  keys.times = std::move(*times);
  keys.values = reader.read_array<std::int64_t>(keys.times.size() * width_of(type));
  keys.handles = reader.read_list<std::int64_t>();
  keys.timings = reader.read_list<Timing>();

  const std::size_t segments = std::max<std::size_t>(keys.times.size(), 1) - 1;
  if ((!keys.handles.empty() && keys.handles.size() != 2 * segments * width_of(type)) ||
      (!keys.timings.empty() && keys.timings.size() != segments) ||
      !std::ranges::all_of(keys.timings, is_valid_timing)) {
    return fail("its handles or easings do not match its keys");
  }
  const auto is_missing = [&](std::int64_t text) {
    return std::cmp_greater_equal(text, text_count) || text < 0;
  };
  if (is_text(type) && std::ranges::any_of(keys.values, is_missing)) {
    return fail("it refers to text that is not there");
  }
  return {};
}

}  // namespace

void write_curve(const PropertyCurve& curve, ByteWriter& writer) {
  writer.write_name(curve.name);
  writer.write(curve.type);
  writer.write(curve.update);
  writer.write(curve.steps);
  writer.write(curve.is_angle);
  write_keys(curve.keys, writer);
  write_keys(curve.seam, writer);
}

Result<PropertyCurve> read_curve(ByteReader& reader, std::size_t text_count) {
  PropertyCurve curve;
  curve.name = reader.read_name();
  curve.type = reader.read_choice(ValueType::resource);
  curve.update = reader.read_choice(Update::capture);
  curve.steps = reader.read_choice(true);
  curve.is_angle = reader.read_choice(true);
  Result<void> read = read_keys(reader, curve.type, text_count, curve.keys).and_then([&] {
    return read_keys(reader, curve.type, text_count, curve.seam);
  });
  if (read && curve.keys.values.empty()) {
    read = fail("it has no keys");
  }
  if (read && !interpolates(curve.type) && (!curve.steps || curve.update != Update::discrete)) {
    read = fail("it interpolates " + std::string(describe(curve.type)));
  }
  if (!read) {
    return fail("property " + quote(curve.name), read.error());
  }
  return curve;
}

}  // namespace tactus::detail
