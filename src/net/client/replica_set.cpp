#include "net/client/replica_set.hpp"

namespace tactus::detail {
namespace {

Buckets only_bucket(std::size_t bucket) {
  return static_cast<Buckets>(1U << bucket);
}

}  // namespace

Result<Replica*> ReplicaSet::find(Address address) {
  const auto found = replicas_.find(key_of(address));
  if (found == replicas_.end() || address.slot > Slot::replacement) {
    return fail("id " + std::to_string(address.id) + " is not in range, or has no such slot");
  }
  return &found->second;
}

Buckets ReplicaSet::advance(Tick now, Fired& fired) {
  Buckets wrong = 0;
  if (digest_ && digest_->second <= now) {
    wrong |= take_updates(digest_->second, now);
    wrong |= check(digest_->first, digest_->second, now);
    digest_.reset();
  }
  wrong |= take_updates(now, now);
  for (; !schedule_.empty() && schedule_.begin()->first <= now;
       schedule_.erase(schedule_.begin())) {
    woken_.insert(schedule_.begin()->second);
  }
  for (const Key key : std::exchange(woken_, {})) {
    if (const auto found = replicas_.find(key); found != replicas_.end()) {
      visit(key, found->second, now, fired);
    }
  }
  now_ = now;
  return wrong;
}

void ReplicaSet::visit(Key key, Replica& replica, Tick now, Fired& fired) {
  std::vector<EventRecord> events;
  replica.idle_until(now_);
  if (replica.advance(now, events)) {
    changed_.push_back(address_of(key));
  }
  for (const EventRecord& record : events) {
    fired.emplace_back(key, record);
  }
  schedule_.erase({replica.scheduled_for, key});
  replica.scheduled_for = replica.predictions().pending().empty() ? replica.due() : now;
  schedule_.emplace(replica.scheduled_for, key);
}

Buckets ReplicaSet::take_updates(Tick through, Tick now) {
  Buckets wrong = 0;
  inbox_.take_updates(through, [&](Key key, WireUpdate& update) {
    wake(key);
    if (!take(key, update, now)) {
      wrong |= only_bucket(bucket_of(key));
    }
  });
  return wrong;
}

bool ReplicaSet::take(Key key, WireUpdate& update, Tick now) {
  const auto found = replicas_.find(key);
  const bool is_the_same =
      found != replicas_.end() &&
      (update.kind == UpdateKind::changes ||
       (update.kind == UpdateKind::snapshot && update.generation == found->second.generation() &&
        update.state->library == found->second.exact().library));
  if (is_the_same) {
    found->second.idle_until(now_);
    return found->second.take(update, now);
  }
  if (found != replicas_.end()) {
    schedule_.erase({found->second.scheduled_for, key});
    replicas_.erase(found);
  }
  changed_.push_back(address_of(key));
  std::optional<Tick>& changed_at = changed_at_[bucket_of(key)];
  changed_at = std::max(changed_at.value_or(update.tick), update.tick);
  if (update.kind == UpdateKind::snapshot) {
    replicas_.try_emplace(key, names_, options_, update);
  }
  return update.kind != UpdateKind::changes;
}

Buckets ReplicaSet::check(const Digest& digest, Tick tick, Tick now) {
  // A later packet may have overtaken the digest. Its buckets must then wait for the next.
  Buckets unknown = 0;
  std::array<std::uint32_t, bucket_count> sums{};
  for (auto& [key, replica] : replicas_) {
    if (!std::ranges::binary_search(digest.left_out, key)) {
      replica.idle_until(now_);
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
