#pragma once

#include "pack/bits.hpp"
#include "playback/library/registry.hpp"
#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

/// Writes or reads every field, with no tags. Peers have the same libraries, so an item is its
/// index.
template <typename Bits>
class WireArchive final : public StateArchive {
 public:
  using Names = std::conditional_t<Bits::reads, ControllerNames, const ControllerNames>;

  /// Ticks are coded by how far they are from `now`.
  WireArchive(Bits& bits, Names& names, Tick now) : bits_(bits), names_(names), now_(now) {}

  std::int64_t number(StateField field, std::int64_t value, std::int64_t /*by_default*/) override {
    switch (field.kind) {
      case StateField::Kind::flag:
        bits_.bits(value, 1);
        return value;
      case StateField::Kind::choice:
        bits_.bits(value, width_for(field.options));
        return value;
      case StateField::Kind::count: {
        auto count = static_cast<std::uint64_t>(value);
        bits_.number(count);
        return static_cast<std::int64_t>(count);
      }
      case StateField::Kind::tick:
        return tick(value);
      case StateField::Kind::fixed:
      case StateField::Kind::length: {
        Fixed fixed = Fixed::from_raw(value);
        bits_.fixed(fixed);
        return fixed.raw();
      }
      default:
        bits_.integer(value);
        return value;
    }
  }

  /// Gives `none` after a fault.
  std::uint32_t item(StateField field, std::uint32_t index, const NameList& names) override {
    if (field.kind == StateField::Kind::optional_item && !flag(index != none)) {
      return none;
    }
    bits_.bits(index, width_for(names.size()));
    bits_.require(index < names.size());
    return ok() ? index : none;
  }

  std::uint32_t controller(StateField field, std::uint32_t name) override {
    if (field.kind == StateField::Kind::target_name) {
      // Only a deferred command has one, and those are never sent.
      bits_.require(false);
    } else if constexpr (Bits::reads) {
      std::string text;
      bits_.text(text);
      name = names_.index_of(text).value_or(none);
      bits_.require(name != none);
    } else {
      bits_.text(names_[name]);
    }
    return name;
  }

  [[nodiscard]] bool ok() const override { return bits_.ok(); }

  void set_fault(const std::string& /*cause*/) override { bits_.require(false); }

 private:
  bool flag(bool value) {
    bits_.flag(value);
    return value;
  }

  /// Zero is what a tick that has never been set holds.
  Tick tick(Tick value) {
    if (!flag(value != 0)) {
      return 0;
    }
    std::int64_t age = now_ - value;
    bits_.integer(age);
    return wrapping_subtract(now_, age);
  }

  Bits& bits_;
  Names& names_;
  Tick now_;
};

}  // namespace tactus::detail
