#include "ring_buffer.h"

RingBuffer::RingBuffer(std::size_t capacity) : slots_(capacity) {}

bool RingBuffer::push(int value) {
    if (size_ == slots_.size()) {
        return false;
    }
    slots_[(oldest_ + size_) % slots_.size()] = value;
    ++size_;
    return true;
}

std::optional<int> RingBuffer::pop() {
    if (size_ == 0) {
        return std::nullopt;
    }
    const int value = slots_[oldest_];
    oldest_ = (oldest_ + 1) % slots_.size();
    --size_;
    return value;
}
