#pragma once

#include "net/wire/bits.hpp"
#include "playback/library/registry.hpp"
#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

/// The archive with which StateSchema writes or reads bits. Peers have the same libraries, so an
/// item is its index.
template <typename Bits>
class WireArchive {
 public:
  static constexpr bool reads = Bits::reads;
  using Names = std::conditional_t<reads, ControllerNames, const ControllerNames>;

  /// Ticks are coded by how far they are from `now`.
  WireArchive(Bits& bits, Names& names, Tick now) : bits_(bits), names_(names), now_(now) {}

  template <typename Field, typename T>
  void number(const char* /*name*/, Field& value, T low, T high) {
    std::int64_t raw = bits_of(value);
    if constexpr (std::is_same_v<T, bool> || std::is_enum_v<T>) {
      bits_.bits(raw, width_for(static_cast<std::size_t>(high) + 1));
    } else if constexpr (std::is_same_v<T, Fixed>) {
      Fixed fixed = value;
      bits_.fixed(fixed);
      raw = fixed.raw();
    } else {
      bits_.integer(raw);
    }
    if constexpr (reads) {
      bits_.require(std::is_same_v<T, std::uint64_t> ||
                    (raw >= bits_of(low) && raw <= bits_of(high)));
      value = from_bits<T>(bits_.ok() ? raw : 0);
    }
  }

  /// Zero is what a tick that has never been set holds.
  template <typename Field>
  void tick(Field& value) {
    bool is_set = value != 0;
    std::int64_t age = now_ - value;
    bits_.flag(is_set);
    if (is_set) {
      bits_.integer(age);
    }
    if constexpr (reads) {
      bits_.require(!is_set || (age <= now_ + limits::tick && age >= now_ - limits::tick - 1));
      value = is_set && bits_.ok() ? now_ - age : 0;
    }
  }

  /// Gives `none` after a fault.
  template <typename Field, typename Items>
  void item(const char* /*name*/, Field& index, const Items& table) {
    bits_.bits(index, width_for(table.size()));
    if constexpr (reads) {
      bits_.require(index < table.size());
      index = bits_.ok() ? index : none;
    }
  }

  template <typename Field, typename Items>
  void optional_item(const char* name, Field& index, const Items& table) {
    bool is_given = index != none;
    bits_.flag(is_given);
    if (is_given) {
      item(name, index, table);
    } else if constexpr (reads) {
      index = none;
    }
  }

  template <typename Items, typename Each>
  void list(const char* /*name*/, Items& items, std::size_t limit, Each visit) {
    bits_.list(items, limit, visit);
  }

  template <typename Items, typename Each>
  void each(const char* /*name*/, Items& items, Each visit) {
    std::ranges::for_each(items, visit);
  }

  template <typename Each>
  void group(std::string_view /*name*/, Each visit) {
    visit();
  }

  template <typename Field, typename Each>
  void variant(Field& resolved, Each visit) {
    constexpr std::size_t kinds = std::variant_size_v<ResolvedCommand>;
    std::size_t kind = resolved.index();
    bits_.bits(kind, width_for(kinds));
    if constexpr (reads) {
      bits_.require(kind < kinds);
      resolved = default_command(bits_.ok() ? kind : 0);
    }
    std::visit(visit, resolved);
  }

  template <typename Field>
  void controller_name(Field& index) {
    if constexpr (reads) {
      std::string name;
      bits_.text(name);
      index = names_.index_of(name).value_or(none);
      bits_.require(index != none);
    } else {
      bits_.text(names_[index]);
    }
  }

  /// Only a deferred command has one, and those are never sent.
  template <typename Field>
  void target_name(Field& /*index*/) {
    if constexpr (reads) {
      bits_.require(false);
    }
  }

 private:
  static int width_for(std::size_t choices) { return choices > 1 ? bits_in(choices - 1) : 0; }

  Bits& bits_;
  Names& names_;
  Tick now_;
};

}  // namespace tactus::detail
