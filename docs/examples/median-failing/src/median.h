#pragma once

#include <vector>

// The middle value, or the mean of the two middle values. There must be at least one.
double median(std::vector<int> values);
