#include "net/cast.hpp"

namespace tactus::detail {
namespace {

Buckets only_bucket(std::size_t bucket) {
  return static_cast<Buckets>(1U << bucket);
}

}  // namespace

Result<Replica*> Cast::find(Address address) {
  const auto found = replicas_.find(key_of(address));
  if (found == replicas_.end() || address.slot > Slot::replacement) {
    return fail("id " + std::to_string(address.id) + " is not in range, or has no such slot");
  }
  return &found->second;
}

Buckets Cast::advance(Tick now, Fired& fired) {
  Buckets wrong = 0;
  if (digest_ && digest_->second <= now) {
    wrong |= take_updates(digest_->second, now);
    wrong |= check(digest_->first, digest_->second, now);
    digest_.reset();
  }
  wrong |= take_updates(now, now);
  std::vector<Firing> firings;
  for (auto& [key, replica] : replicas_) {
    replica.advance(now, firings);
    for (const Firing& firing : firings) {
      fired.emplace_back(key, firing);
    }
    firings.clear();
  }
  return wrong;
}

Buckets Cast::take_updates(Tick through, Tick now) {
  Buckets wrong = 0;
  std::map<Key, Inbox::Channel>& channels = inbox_.channels();
  for (auto channel = channels.begin(); channel != channels.end();) {
    std::deque<WireUpdate>& updates = channel->second.updates;
    for (; !updates.empty() && updates.front().tick <= through; updates.pop_front()) {
      if (!take(channel->first, updates.front(), now)) {
        wrong |= only_bucket(bucket_of(channel->first));
      }
    }
    channel = inbox_.is_spent(channel->second) ? channels.erase(channel) : std::next(channel);
  }
  return wrong;
}

bool Cast::take(Key key, WireUpdate& update, Tick now) {
  const auto found = replicas_.find(key);
  const bool is_the_same =
      found != replicas_.end() &&
      (update.kind == UpdateKind::deeds ||
       (update.kind == UpdateKind::snapshot && update.generation == found->second.generation() &&
        update.state->library == found->second.exact().library));
  if (is_the_same) {
    return found->second.take(update, now);
  }
  replicas_.erase(key);
  std::optional<Tick>& changed_at = changed_at_[bucket_of(key)];
  changed_at = std::max(changed_at.value_or(update.tick), update.tick);
  if (update.kind == UpdateKind::snapshot) {
    replicas_.try_emplace(key, glossary_, options_, update);
  }
  return update.kind != UpdateKind::deeds;
}

Buckets Cast::check(const Digest& digest, Tick tick, Tick now) {
  // A later packet may have overtaken the digest. Its buckets must then wait for the next.
  Buckets unknown = 0;
  std::array<std::uint32_t, bucket_count> sums{};
  for (auto& [key, replica] : replicas_) {
    if (!std::ranges::binary_search(digest.left_out, key)) {
      const std::optional<std::uint64_t> hash = replica.settle(tick, now);
      sums[bucket_of(key)] += digest_of(key, hash.value_or(0));
      unknown |= hash ? Buckets{0} : only_bucket(bucket_of(key));
    }
  }
  Buckets wrong = 0;
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    if (sums[bucket] != digest.sums[bucket] && changed_at_[bucket].value_or(tick) <= tick) {
      wrong |= only_bucket(bucket);
    }
  }
  return wrong & static_cast<Buckets>(~unknown);
}

}  // namespace tactus::detail
