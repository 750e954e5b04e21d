// Package cli is the warpath command: flags in, text out. A command parses, calls
// and prints, and has a file of its own in one of the packages below this one.
// The tests here run whole command lines.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/games"
	"warpath/internal/cli/jobs"
	"warpath/internal/cli/local"
	"warpath/internal/cli/service"
	"warpath/internal/cli/view"
)

// The exit statuses besides 0.
const (
	exitFailed = 1
	exitUsage  = 2
	exitPipe   = 141 // as after SIGPIPE
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "warpath",
		Short: "Warpath finds short games of the card game War",
		Example: `  warpath serve --demo
  warpath generate --cases 50 | warpath solve - --time 2s -o solutions.txt`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Run the service:", service.Commands())
	addGroup(root, "Use a running service:", jobs.Commands())
	addGroup(root, "Work without a service:", local.Commands())
	addGroup(root, "Play and analyse:", games.Commands())
	return root
}

func addGroup(root *cobra.Command, title string, commands []*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// run carries out a command line and returns its exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	// An error before the command itself starts is an error in the command line.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(failure, syscall.EPIPE) {
		return exitPipe // the reader has all that it wants, as head does
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintf(stderr, "warpath: %s\n", view.Escape(err.Error()))
	if _, wrongUsage := errors.AsType[cmdline.UsageError](err); wrongUsage || !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailed
}

// Main runs the process's command line, and returns its exit status.
func Main() int { return run(untilSignal(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }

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
