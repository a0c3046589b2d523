"""Plays the kubelet for simulated nodes."""
