#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tactus/net/server.hpp"

namespace tactus::detail {

/// The packets of one update. All are written before any is sent, so that the sender is free to
/// change or destroy what they are made from.
class PacketBatch {
 public:
  void clear() {
    bytes_.clear();
    packets_.clear();
  }

  void add(ClientId client, std::span<const std::byte> packet) {
    packets_.push_back({client, bytes_.size(), packet.size()});
    bytes_.insert(bytes_.end(), packet.begin(), packet.end());
  }

  /// `visit` is given a client and a packet, in the order that they were added.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Packet& packet : packets_) {
      visit(packet.client, std::span(bytes_).subspan(packet.start, packet.size));
    }
  }

 private:
  struct Packet {
    ClientId client = 0;
    std::size_t start = 0;
    std::size_t size = 0;
  };

  std::vector<std::byte> bytes_;
  std::vector<Packet> packets_;
};

}  // namespace tactus::detail
