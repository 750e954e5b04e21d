// Package service runs the service: serve, worker, and the commands that ask about them.
package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"strconv"

	"github.com/spf13/cobra"

	"warpath/internal/app"
	"warpath/internal/cli/cmdline"
	"warpath/internal/job"
	"warpath/internal/safefile"
	"warpath/internal/search/sweep"
	"warpath/internal/server"
)

const (
	maxWorkers = 10_000 // the queue's limit

	envHelp = "Each flag can also be a variable: --database-url is WARPATH_DATABASE_URL, and so on."
)

// Commands returns the package's commands.
func Commands() []*cobra.Command {
	return []*cobra.Command{
		newServeCommand(),
		newWorkerCommand(),
		newDBURLCommand(),
		newHealthCommand(),
		newConfigCommand(),
		newVersionCommand(),
	}
}

// service holds the flags that serve and worker share, and the configuration that is made of them.
type service struct {
	app.Config
	address   string
	urlFile   string
	token     cmdline.Token
	usersFile string
	logJSON   bool
	logLevel  slog.Level

	url string // where this machine reaches the listener
}

func (s *service) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&s.Workers, "workers", cmdline.Cores(), "how many searches to run at once")
	flags.StringVar(&s.urlFile, "url-file", "", "write the server's URL to this `file` once it is ready; useful with port 0")
	s.token.AddTo(cmd, "require this bearer token")
	flags.StringVar(&s.usersFile, "users-file", "", "require a token from this `file`, which has a line of NAME ROLE TOKEN for each user")
	flags.BoolVar(&s.Access.NoAuth, "no-auth", false, "with no token, let in other accounts and other machines")
	flags.StringSliceVar(&s.Access.Hosts, "allow-host", nil, "with no token, also answer to these host `names`, or to any with *")
	flags.BoolVar(&s.logJSON, "log-json", false, "log in JSON")
	flags.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "log from this `level` up: debug, info, warn or error")
}

// run checks the settings and takes the port first, so that a mistake shows before anything slow starts.
func (s *service) run(cmd *cobra.Command, moreSettings ...string) error {
	settings := []string{"listen", "workers", "url-file", cmdline.TokenSetting, "users-file", "no-auth", "allow-host", "log-json", "log-level"}
	if err := cmdline.FromEnv(cmd, append(settings, moreSettings...)...); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return cmdline.UsageError{Err: err}
	}
	if s.address != "" {
		if err := s.listen(); err != nil {
			return err
		}
		defer s.Listener.Close()
	}
	options := &slog.HandlerOptions{Level: s.logLevel}
	s.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options))
	if s.logJSON {
		s.Log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
	}
	s.Version = buildVersion()
	s.Ready = func(dataDir string, demo job.Job) error { return s.announce(cmd, dataDir, demo) }

	ctx := cmd.Context()
	err := app.Run(ctx, s.Config)
	if ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx))) {
		return nil // a start that a signal cut short is a clean stop
	}
	return err
}

func (s *service) check() error {
	switch limits := s.TimeLimits; {
	case s.API && s.address == "":
		return errors.New("--listen needs an address, such as " + cmdline.DefaultListen)
	case !s.API && s.DatabaseURL == "":
		return errors.New("a worker needs --database-url or WARPATH_DATABASE_URL; 'warpath db-url' prints the embedded database's")
	case s.Workers < 0 || s.Workers > maxWorkers:
		return fmt.Errorf("--workers is %d, and must be from 0 to %d", s.Workers, maxWorkers)
	case limits.Max > 0 && limits.Default > limits.Max:
		return fmt.Errorf("--default-time-limit is %v, and must be at most --max-time-limit, %v", limits.Default, limits.Max)
	}
	return nil
}

// announce says that the process is ready.
func (s *service) announce(cmd *cobra.Command, dataDir string, demo job.Job) error {
	if s.url != "" && s.urlFile != "" {
		if err := safefile.Write(s.urlFile, 0o666, func(w io.Writer) error {
			_, err := fmt.Fprintln(w, s.url)
			return err
		}); err != nil {
			return err
		}
	}
	if s.API && !s.logJSON {
		printBanner(cmd.ErrOrStderr(), s.url, dataDir, demo)
	}
	s.Log.Info("started", "url", s.url, "workers", s.Workers, "version", s.Version, "kernel", sweep.Kernel(), "token", s.Access.NeedsToken())
	return nil
}

func (s *service) listen() error {
	if s.urlFile != "" {
		if err := safefile.Check(s.urlFile); err != nil {
			return err
		}
	}
	if err := s.readAccess(); err != nil {
		return err
	}
	address, err := net.ResolveTCPAddr("tcp", s.address)
	if err != nil {
		return cmdline.UsageError{Err: fmt.Errorf("--listen takes HOST:PORT, such as %s: %w", cmdline.DefaultListen, err)}
	}
	if !s.Access.NeedsToken() && !s.Access.NoAuth && !address.IP.IsLoopback() {
		return cmdline.UsageError{Err: fmt.Errorf("other machines can reach %s; give --token, --token-file or --users-file, or --no-auth to let everyone in", s.address)}
	}
	if s.Listener, err = net.ListenTCP("tcp", address); err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	host, _, _ := net.SplitHostPort(s.address)
	s.url = localURL(host, strconv.Itoa(s.Listener.Addr().(*net.TCPAddr).Port))
	if host != "" && !address.IP.IsUnspecified() {
		s.Access.Hosts = append(s.Access.Hosts, host)
	}
	return nil
}

func (s *service) readAccess() (err error) {
	if s.Access.Token, err = s.token.Read(); err != nil || s.usersFile == "" {
		return err
	}
	text, err := cmdline.ReadText(s.usersFile)
	if err != nil {
		return fmt.Errorf("reading the users file: %w", err)
	}
	if s.Access.Accounts, err = server.ParseAccounts(text); err != nil {
		return fmt.Errorf("the users file %s: %w", s.usersFile, err)
	}
	for _, account := range s.Access.Accounts {
		if account.Token == s.Access.Token {
			return fmt.Errorf(`the users file %s: %q has the server's own token, which comes from --token, --token-file, WARPATH_TOKEN or WARPATH_TOKEN_FILE; `+
				`if a variable is set for the client commands, add --token="" so that the server ignores it, and otherwise give that user another token`,
				s.usersFile, account.Name)
		}
	}
	return nil
}

// localURL is where this machine reaches a server that listens on a host and port.
func localURL(host, port string) string {
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return (&url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)}).String()
}
