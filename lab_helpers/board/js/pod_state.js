// PodState, of model/pod_state.py.
export const WAITING = "waiting";
export const STARTING = "starting";
export const RUNNING = "running";
export const NOT_READY = "not ready";
export const TERMINATING = "terminating";
export const SUCCEEDED = "succeeded";
export const FAILED = "failed";

// No frame has this one. The board gives it to a pod that has left, to mark where it stood.
export const GONE = "gone";
