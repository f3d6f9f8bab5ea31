#include <algorithm>

#include "pack/bytes.hpp"
#include "tactus/crowd/crowd.hpp"

namespace tactus {

// Members are stored as they lie in memory.
static_assert(sizeof(SavedCrowd::Member) == 72);

Result<SavedCrowd> SavedCrowd::from_bytes(std::span<const std::byte> bytes) {
  detail::ByteReader reader(bytes);
  SavedCrowd saved{reader.read_list<std::byte>(), reader.read_list<Member>()};
  const auto is_valid = [](const Member& member) {
    return member.entity.index < Crowd::max_members && member.entity.generation != 0 &&
           std::ranges::all_of(member.transform, Crowd::accepts) && Crowd::accepts(member.color);
  };
  if (!reader.finish() || !std::ranges::all_of(saved.members, is_valid)) {
    return fail("these bytes are not a crowd's saved state");
  }
  return saved;
}

std::vector<std::byte> SavedCrowd::to_bytes() const {
  detail::ByteWriter writer;
  writer.write_list(world);
  writer.write_list(members);
  return writer.take();
}

}  // namespace tactus
