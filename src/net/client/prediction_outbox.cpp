#include "net/client/prediction_outbox.hpp"

namespace tactus::detail {
namespace {

/// The rest of a packet is for its own header and the transport's.
constexpr std::size_t room_for_predictions = (max_packet_bytes - 200) * 8;

/// Inputs never wait for lack of room.
constexpr std::size_t room_for_requests = room_for_predictions * 3 / 4;

constexpr Tick ticks_between_repeats = 4;

/// An input that has not been set for this long is predicted afresh.
constexpr Tick objection_ticks = 15;

/// Each is a WireInput or an Answer.
bool is_same_input(const auto& a, const auto& b) {
  return a.entity == b.entity && a.kind == b.kind && a.index == b.index;
}

bool replaces(const WireInput& newer, const WireInput& older) {
  // A rate or a position is that of one clip, and a request between them may have played another.
  const bool is_of_a_clip = newer.kind == Input::Kind::rate || newer.kind == Input::Kind::position;
  return is_same_input(newer, older) &&
         (!is_of_a_clip || newer.after_requests == older.after_requests);
}

}  // namespace

Result<void> PredictionOutbox::check_room(const WireRequest& request) const {
  std::size_t bits = request.bit_count();
  for (const WaitingRequest& other : requests_) {
    bits += other.wire.bit_count();
  }
  if (requests_.size() == max_requests || bits > room_for_requests) {
    return fail("the commands that are waiting for the server fill a packet, or number " +
                std::to_string(max_requests));
  }
  return {};
}

void PredictionOutbox::add(Key key, std::uint64_t ticket, WireRequest request) {
  const Answer answer{key, request.entity, ticket, std::nullopt, request.controller};
  requests_.push_back({std::move(request), answer});
}

void PredictionOutbox::add(Key key, std::uint64_t ticket, WireInput input) {
  input.after_requests = first_request_ + requests_.size();
  const WaitingInput added{input, {key, input.entity, ticket, input.kind, input.index}};
  std::erase_if(sent_, [&](const WireInput& older) { return replaces(input, older); });
  const auto older = std::ranges::find_if(
      unsent_, [&](const WaitingInput& other) { return replaces(input, other.wire); });
  if (older != unsent_.end()) {
    *older = added;
  } else {
    unsent_.push_back(added);
  }
}

void PredictionOutbox::add_repeat(Key key, WireInput input) {
  // No prediction has it, since a repeat shows nothing new.
  constexpr std::uint64_t no_ticket = 0;
  const auto is_same = [&](const WireInput& other) { return is_same_input(input, other); };
  const bool is_due =
      input.tick == repeated_at_ || input.tick - repeated_at_ >= ticks_between_repeats;
  if (is_due && std::ranges::none_of(sent_, is_same) &&
      std::ranges::none_of(unsent_, is_same, &WaitingInput::wire)) {
    repeated_at_ = input.tick;
    input.is_repeat = true;
    add(key, no_ticket, input);
  }
}

bool PredictionOutbox::is_objected_to(const WireInput& input) {
  std::erase_if(objections_, [&](const Objection& objection) {
    return input.tick - objection.set_at > objection_ticks;
  });
  for (Objection& objection : objections_) {
    if (is_same_input(objection.answer, input)) {
      objection.set_at = input.tick;
      return true;
    }
  }
  return false;
}

WirePredictions PredictionOutbox::next_predictions() {
  WirePredictions predictions{.answered = first_request_};
  std::size_t bits = 0;
  for (const WaitingRequest& request : requests_) {
    bits += predictions.requests.emplace_back(request.wire).bit_count();
  }
  const auto fits = [&](const WireInput& input) {
    bits += input.bit_count();
    return bits <= room_for_predictions && predictions.inputs.size() < max_inputs_in_packet;
  };
  // The server passes over a serial below one that it has had, so none may be left out.
  for (const WireInput& input : sent_) {
    if (!fits(input)) {
      return predictions;
    }
    predictions.inputs.push_back(input);
  }
  auto next = unsent_.begin();
  for (; next != unsent_.end() && fits(next->wire); ++next) {
    next->wire.serial = first_serial_ + input_answers_.size();
    input_answers_.push_back(next->answer);
    if (!next->wire.is_repeat) {
      sent_.push_back(next->wire);
    }
    predictions.inputs.push_back(next->wire);
  }
  unsent_.erase(unsent_.begin(), next);
  return predictions;
}

void PredictionOutbox::take_notice(const Notice& notice, Tick tick, std::vector<Answer>& answers) {
  const std::uint64_t request = requests_answered_ + notice.requests;
  const std::uint64_t serial = inputs_answered_ + notice.inputs;
  if (notice.kind == Notice::Kind::answer) {
    requests_answered_ = request;
    inputs_answered_ = serial;
    take_answers(tick, answers);
  } else if (notice.kind == Notice::Kind::refused_request) {
    if (const std::uint64_t place = request - first_request_; place < requests_.size()) {
      requests_[static_cast<std::size_t>(place)].answer.verdict = Answer::Verdict::refused;
    }
  } else if (const std::uint64_t place = serial - first_serial_; place < input_answers_.size()) {
    input_answers_[static_cast<std::size_t>(place)].verdict =
        notice.kind == Notice::Kind::refused_input ? Answer::Verdict::refused
                                                   : Answer::Verdict::limited;
  }
}

void PredictionOutbox::take_answers(Tick tick, std::vector<Answer>& answers) {
  for (; first_request_ < requests_answered_ && !requests_.empty(); ++first_request_) {
    answers.emplace_back(requests_.front().answer).tick = tick;
    requests_.pop_front();
  }
  const std::size_t first_input = answers.size();
  for (; first_serial_ <= inputs_answered_ && !input_answers_.empty(); ++first_serial_) {
    answers.emplace_back(input_answers_.front()).tick = tick;
    input_answers_.pop_front();
  }
  std::erase_if(sent_, [&](const WireInput& input) { return input.serial < first_serial_; });
  note_objections(std::span(answers).subspan(first_input));
}

void PredictionOutbox::note_objections(std::span<Answer> answers) {
  for (Answer& answer : answers) {
    const auto is_same = [&](const Answer& other) { return is_same_input(answer, other); };
    const auto known = std::ranges::find_if(objections_, is_same, &Objection::answer);
    if (answer.verdict != Answer::Verdict::granted) {
      answer.is_known_objection = known != objections_.end();
      if (!answer.is_known_objection) {
        objections_.push_back({answer, answer.tick});
      }
    } else if (known != objections_.end() &&
               &answer == &*std::find_if(answers.rbegin(), answers.rend(), is_same)) {
      // Only the newest counts, since one whose packet was lost is granted unseen.
      objections_.erase(known);
    }
  }
}

}  // namespace tactus::detail
