package searchtest

import "context"

// EndsAtPause returns a context and a task's Pause, which cancels it after so many
// calls. It shows how promptly a search stops, without a clock.
func EndsAtPause(parent context.Context, pauses int) (ctx context.Context, pause func()) {
	ctx, cancel := context.WithCancel(parent)
	return ctx, func() {
		if pauses--; pauses < 0 {
			cancel()
		}
	}
}
