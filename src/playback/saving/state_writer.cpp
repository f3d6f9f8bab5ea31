#include "playback/saving/state_writer.hpp"

#include "playback/saving/envelope.hpp"
#include "playback/saving/state_codes.hpp"

namespace tactus::detail {
namespace {

constexpr auto letter_codes = [] {
  std::array<std::uint8_t, 256> codes{};
  codes.fill(any_byte_code);
  for (std::size_t code = 0; code < short_letters.size(); ++code) {
    codes[static_cast<unsigned char>(short_letters[code])] = static_cast<std::uint8_t>(code);
  }
  return codes;
}();

}  // namespace

StateWriter::StateWriter(BitWriter& out, const Registry& registry, const ControllerNames& names,
                         Ids ids)
    : out_(out), registry_(registry), names_(names), ids_(ids) {
  out.clear();
}

void StateWriter::write_slot(std::uint32_t generation, const EntityState* state) {
  out_.number(generation - 1);
  out_.flag(state != nullptr);
  if (state != nullptr) {
    write_state(*state);
  }
}

void StateWriter::write_state(const EntityState& state) {
  const LibraryData& library = registry_.library(state.library);
  const bool is_another = std::exchange(last_library_, library.id) != library.id;
  out_.flag(is_another);
  if (is_another) {
    out_.put(library.id, whole_id_bits);
  }
  write_fields(*this, state, library);
}

std::int64_t StateWriter::number(StateField field, std::int64_t value, std::int64_t by_default) {
  if (value != by_default || field.tag == 0) {
    write_number(field, value, by_default);
  }
  return value;
}

void StateWriter::write_number(StateField field, std::int64_t value, std::int64_t by_default) {
  write_tag(field.tag);
  const std::int64_t difference = wrapping_subtract(value, by_default);
  switch (field.kind) {
    case StateField::Kind::flag:
      break;
    case StateField::Kind::count:
      out_.number(value);
      break;
    case StateField::Kind::tick:
      out_.integer(wrapping_subtract(value, std::exchange(last_tick_, value)));
      break;
    case StateField::Kind::fixed:
      write_fixed(difference);
      break;
    case StateField::Kind::length:
      write_fixed(value);
      break;
    default:
      out_.integer(difference);
  }
}

void StateWriter::write_fixed(std::int64_t raw) {
  const std::int64_t fraction = raw & (Fixed::raw_one - 1);
  out_.integer(raw >> Fixed::fraction_bits);
  out_.flag(fraction != 0);
  if (fraction != 0) {
    out_.bits(fraction, Fixed::fraction_bits);
  }
}

std::uint32_t StateWriter::item(StateField field, std::uint32_t index, const NameList& names) {
  if (field.kind == StateField::Kind::optional_item && field.tag == 0) {
    out_.flag(index != none);
  }
  if (index != none) {
    const bool is_whole = ids_ == Ids::whole || names.collision_with(index).has_value();
    write_tag(field.tag);
    out_.flag(is_whole);
    out_.put(names.name_of(index).id, is_whole ? whole_id_bits : short_id_bits);
  }
  return index;
}

std::uint32_t StateWriter::controller(StateField /*field*/, std::uint32_t name) {
  for (const char letter : name == none ? std::string_view() : names_[name]) {
    const auto byte = static_cast<unsigned char>(letter);
    const std::uint64_t code = letter_codes[byte];
    out_.put(code | std::uint64_t{byte} << letter_bits,
             letter_bits + (code == any_byte_code ? 8 : 0));
  }
  out_.put(end_of_name_code, letter_bits);
  return name;
}

void StateWriter::begin_block(StateField field, std::uint32_t /*index*/) {
  blocks_[depth_++] = {field.tag};
  if (field.tag == 0) {
    written_depth_ = depth_;
  }
}

void StateWriter::end_block() {
  if (written_depth_ == depth_--) {
    written_depth_ = depth_;
    out_.flag(true);  // The number 0.
  }
}

void StateWriter::write_tag(std::uint8_t tag) {
  const auto write_in = [&](Block& block, std::uint8_t next) {
    out_.number(next - std::exchange(block.last_field, next));
  };
  for (; written_depth_ < depth_; ++written_depth_) {
    write_in(blocks_[written_depth_ - 1], blocks_[written_depth_].tag);
  }
  if (tag != 0) {
    write_in(blocks_[depth_ - 1], tag);
  }
}

void write_saved_entity(const EntityState& state, const Registry& registry, Tick tick,
                        BitWriter& scratch, Bytes& out) {
  StateWriter(scratch, registry, registry.controllers).write_state(state);
  write_envelope({SavedKind::entity, registry.tick_rate, tick, {}, scratch.bytes()}, out);
}

}  // namespace tactus::detail
