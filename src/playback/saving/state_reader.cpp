#include "playback/saving/state_reader.hpp"

#include "playback/saving/state_codes.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {

Result<void> StateReader::read_entity(EntityState& state) {
  read_state(state);
  return finish();
}

std::uint32_t StateReader::read_slot_count() {
  const std::uint64_t count = in_.take_number();
  if (count > limits::entities) {
    set_fault("its entity count is out of range");
  }
  return static_cast<std::uint32_t>(count);
}

void StateReader::read_state(EntityState& state) {
  if (in_.take(1) != 0) {
    last_library_ = in_.take(whole_id_bits);
  }
  if (const std::optional<std::uint32_t> library = registry_.find(last_library_)) {
    state.library = *library;
    read_fields(*this, state, registry_.library(*library), saved_at_);
  } else {
    set_fault("it uses a library that the world has not been given");
  }
}

Result<void> StateReader::finish() {
  if (ok() && !BitReader(in_).is_finished()) {
    set_fault("it holds more data than it declares");
  }
  if (!ok()) {
    return unusable_state({fault_.empty() ? "it ends early, or holds a malformed number" : fault_});
  }
  return {};
}

void StateReader::set_fault(const std::string& cause) {
  if (ok()) {
    fault_ = cause;
    in_.require(false);
  }
}

std::int64_t StateReader::number(StateField field, std::int64_t /*value*/,
                                 std::int64_t by_default) {
  if (!has(field)) {
    return by_default;
  }
  switch (field.kind) {
    case StateField::Kind::flag:
      return 1 - by_default;
    case StateField::Kind::count:
      return static_cast<std::int64_t>(in_.take_number());
    case StateField::Kind::tick:
      return last_tick_ = wrapping_add(last_tick_, read_integer());
    case StateField::Kind::fixed:
      return wrapping_add(by_default, read_fixed());
    case StateField::Kind::length:
      return read_fixed();
    default:
      return wrapping_add(by_default, read_integer());
  }
}

std::int64_t StateReader::read_integer() {
  std::int64_t value = 0;
  in_.integer(value);
  return value;
}

std::int64_t StateReader::read_fixed() {
  const auto whole = static_cast<std::uint64_t>(read_integer());
  const std::uint64_t fraction = in_.take(1) != 0 ? in_.take(Fixed::fraction_bits) : 0;
  return static_cast<std::int64_t>(whole << Fixed::fraction_bits | fraction);
}

std::uint32_t StateReader::item(StateField field, std::uint32_t /*index*/, const NameList& names) {
  const bool has_flag = field.kind == StateField::Kind::optional_item && field.tag == 0;
  if (has_flag ? in_.take(1) == 0 : !has(field)) {
    return none;
  }
  const bool is_whole = in_.take(1) != 0;
  const std::optional<std::uint32_t> index =
      is_whole ? names.find_id(in_.take(whole_id_bits))
               : names.find_short_id(static_cast<std::uint32_t>(in_.take(short_id_bits)));
  if (!index && field.kind != StateField::Kind::droppable_item) {
    set_fault("it uses a " + std::string(names.noun()) + " that its library does not have");
  } else if (const auto other = index && !is_whole ? names.collision_with(*index) : std::nullopt) {
    set_fault("it uses a " + std::string(names.noun()) + " that may be " +
              quote(names.name_of(*index).name) + " or " + quote(names.name_of(*other).name) +
              ", whose names have the same hash; rename the one that was added since");
  }
  return ok() ? index.value_or(none) : none;
}

std::uint32_t StateReader::controller(StateField /*field*/, std::uint32_t /*name*/) {
  // One over the limit, so that a name which is too long is refused as such.
  std::array<char, limits::name_bytes + 1> letters;
  std::size_t size = 0;
  for (; size < letters.size() && ok(); ++size) {
    const auto code = static_cast<std::size_t>(in_.take(letter_bits));
    if (code == end_of_name_code) {
      break;
    }
    letters[size] = code == any_byte_code ? static_cast<char>(in_.take(8)) : short_letters[code];
  }
  if (size == 0 || !ok()) {
    return none;
  }
  const Result<std::uint32_t> name = names_.index_of({letters.data(), size});
  if (!name) {
    set_fault(name.error().message);
  }
  return name.value_or(none);
}

void StateReader::begin_block(StateField field, std::uint32_t /*index*/) {
  // One that was left out is at its end already, so all its fields read as their defaults.
  const Block block{.name = field.name, .is_used = has(field)};
  blocks_[depth_++] = block;
}

void StateReader::end_block() {
  if (const std::uint64_t tag = next_tag(); tag != 0) {
    set_fault("its " + quote(blocks_[depth_ - 1].name) + " has a part with tag " +
              std::to_string(tag) +
              ", which this build does not know; a later version of Tactus may have saved it");
  }
  --depth_;
}

bool StateReader::has(StateField field) {
  if (field.tag == 0) {
    return true;
  }
  const bool is_next = next_tag() == field.tag;
  blocks_[depth_ - 1].is_used = is_next;
  return is_next;
}

std::uint64_t StateReader::next_tag() {
  Block& block = blocks_[depth_ - 1];
  if (std::exchange(block.is_used, false)) {
    const std::uint64_t step = in_.take_number(none);
    block.tag = step == 0 ? 0 : block.tag + step;
  }
  return block.tag;
}

}  // namespace tactus::detail
