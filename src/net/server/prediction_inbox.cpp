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
    }
  }
  take_requests_before(highest_count);
}

void PredictionInbox::refuse(const NumberedRequest& request, Outbox& outbox) const {
  outbox.add_notice({Notice::Kind::refused_request, request.number - requests_answered_});
}

void PredictionInbox::object(const WireInput& input, Notice::Kind kind, Outbox& outbox) const {
  outbox.add_notice({.kind = kind, .inputs = input.serial - inputs_answered_});
}

void PredictionInbox::answer(Outbox& outbox) {
  const Notice answer{Notice::Kind::answer,
                      requests_taken_ - std::exchange(requests_answered_, requests_taken_),
                      inputs_taken_ - std::exchange(inputs_answered_, inputs_taken_)};
  if (answer.requests != 0 || answer.inputs != 0) {
    outbox.add_notice(answer);
  }
}

}  // namespace tactus::detail
