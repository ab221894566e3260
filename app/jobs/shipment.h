#pragma once

#include <stop_token>

#include "core/import/workload.h"
#include "core/tuning/exporter.h"

/// Each gives a Shipment with the reference's outputs for the model's data, or for seeded inputs. It still lacks its
/// name, device and schedules, and the model must outlive it.
namespace temper::jobs {

Shipment shipmentOf(const Model& model, const std::stop_token& stop);

/// With the weights and the activations of the kernel's first call.
Shipment shipmentOfKernel(const Model& model, int kernel, const std::stop_token& stop);

}  // namespace temper::jobs
