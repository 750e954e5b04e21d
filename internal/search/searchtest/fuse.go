package searchtest

import "context"

// EndsAfter returns a context whose Err is nil for so many calls and then reports
// that it was cancelled. It shows how promptly a search stops, without a clock.
func EndsAfter(parent context.Context, polls int) context.Context {
	return &fuse{Context: parent, left: polls}
}

type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	if f.left--; f.left < 0 {
		return context.Canceled
	}
	return nil
}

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
