#pragma once

#include "net/server/replication_table.hpp"

// An id's slots as bytes: for each, a 32-bit size and then a saved entity, or else a size of zero.
namespace tactus::detail {

Result<Bytes> export_slots(ReplicationTable& table, NetId id);

/// If it fails, nothing is left spawned or tracked.
Result<std::vector<std::pair<Address, Entity>>> import_slots(ReplicationTable& table,
                                                             const Lifetime& server, NetId id,
                                                             World& world, ByteSpan bytes);

}  // namespace tactus::detail
