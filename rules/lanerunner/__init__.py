"""LaneRunner: d12 checks, harm and statuses."""
