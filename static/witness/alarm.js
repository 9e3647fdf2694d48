// Whether the alarm is up, for scripts that must not stake while it is. Hiding it for now does not lower it.
export const alarm = {
  isUp: false,
  /** Settles once the stored log has been read, which may hold an alarm from an earlier page. */
  known: Promise.resolve(),
};
