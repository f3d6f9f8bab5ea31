#include "net/server/prediction_inbox.hpp"

namespace tactus::detail {

void PredictionInbox::receive(const WirePredictions& predictions) {
  const auto take_requests_before = [&](std::uint64_t end) {
    end = std::min(end, predictions.answered + predictions.requests.size());
    for (; requests_taken_ >= predictions.answered && requests_taken_ < end && has_room();
         ++requests_taken_) {
      const auto index = static_cast<std::size_t>(requests_taken_ - predictions.answered);
      waiting_.emplace_back(NumberedRequest{predictions.requests[index], requests_taken_});
    }
  };
  for (const WireInput& input : predictions.inputs) {
    take_requests_before(input.after_requests);
    if (input.serial > inputs_taken_ && has_room()) {
      waiting_.emplace_back(input);
      inputs_taken_ = input.serial;
      is_answer_due_ |= !input.is_repeat;
    }
  }
  take_requests_before(highest_count);
}

void PredictionInbox::refuse(const NumberedRequest& request, Outbox& outbox) const {
  outbox.add_notice({Notice::Kind::refused_request, request.number - requests_answered_});
}

void PredictionInbox::object(const WireInput& input, Notice::Kind kind, Outbox& outbox) {
  is_answer_due_ = true;
  outbox.add_notice({.kind = kind, .inputs = input.serial - inputs_answered_});
}

void PredictionInbox::answer(Outbox& outbox) {
  // No owner waits for the answer to a repeat, but it keeps a note of each until then.
  constexpr std::uint64_t max_unanswered_repeats = 32;
  if (std::exchange(is_answer_due_, false) || requests_taken_ != requests_answered_ ||
      inputs_taken_ - inputs_answered_ > max_unanswered_repeats) {
    outbox.add_notice({Notice::Kind::answer,
                       requests_taken_ - std::exchange(requests_answered_, requests_taken_),
                       inputs_taken_ - std::exchange(inputs_answered_, inputs_taken_)});
  }
}

void PredictionInbox::restart() {
  requests_answered_ = inputs_answered_ = 0;
  is_answer_due_ = true;
}

}  // namespace tactus::detail
