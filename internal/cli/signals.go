package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// sameSignal is the time within which a signal counts as a repeat of the first.
// timeout(1), for one, signals both the process and its group.
const sameSignal = time.Second

// untilSignal returns a context that ends at the first request to stop, after which a
// command saves its work. A later Ctrl-C or SIGTERM ends the process at once.
func untilSignal() context.Context {
	// A write to a closed pipe is then an error, and not the end of the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	stops := make(chan os.Signal, 1)
	signal.Notify(stops, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(stops, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-stops
		cancel()
		time.Sleep(sameSignal)
		signal.Reset(os.Interrupt, syscall.SIGTERM)
	}()
	return ctx
}
