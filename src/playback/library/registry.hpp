#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "playback/events/event_record.hpp"
#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// The controller names that a World has met. Their text never moves.
class ControllerNames {
 public:
  using Storage = std::map<std::string, std::uint32_t, std::less<>>;

  /// Adds the name if it is new.
  Result<std::uint32_t> index_of(std::string_view name);

  [[nodiscard]] std::string_view operator[](std::uint32_t index) const { return names_[index]; }
  [[nodiscard]] std::size_t size() const { return names_.size(); }

  [[nodiscard]] const std::vector<std::string_view>& all() const { return names_; }

  /// A copy keeps the text alive, and must not be read. Null until there is a name.
  [[nodiscard]] const std::shared_ptr<Storage>& storage() const { return indices_; }

  /// Takes back the newest names, after a call that met them has failed.
  void shrink_to(std::size_t count);

 private:
  std::vector<std::string_view> names_;
  std::shared_ptr<Storage> indices_;
};

/// What the indices in a World's states and events refer to. It only grows.
struct Registry {
  int tick_rate = 0;
  std::vector<Library> libraries;
  ControllerNames controllers;

  [[nodiscard]] const LibraryData& library(std::uint32_t index) const {
    return libraries[index].data();
  }

  /// Null unless it is a key, a sound or a reset.
  [[nodiscard]] const EventKey* key_of(const EventRecord& record) const {
    return record.kind > EventKind::reset
               ? nullptr
               : &library(record.library).clips[record.subject].events[record.key];
  }

  [[nodiscard]] bool is_cosmetic(const EventRecord& record) const {
    const EventKey* key = key_of(record);
    return key != nullptr && key->kind != EventKey::Kind::game;
  }

  /// By the hash of its name.
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t id) const;

  /// Adds the library if it is new.
  Result<std::uint32_t> index_of(const Library& library);
};

}  // namespace tactus::detail
