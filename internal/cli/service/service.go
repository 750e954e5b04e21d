package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/metrics"
	"warpath/internal/search/sweep"
	"warpath/internal/server"
	"warpath/internal/store"
	"warpath/internal/worker"
)

const (
	maxWorkers = 10_000 // River's limit

	envHelp = "Each flag can also be a variable: --database-url is WARPATH_DATABASE_URL, and so on."
)

// service is what serve and worker share: their settings, and the parts that are made from them.
type service struct {
	address     string
	urlFile     string
	databaseURL string
	workers     int
	token       cmdline.Token
	usersFile   string
	noAuth      bool
	hosts       []string
	logJSON     bool
	logLevel    slog.Level
	timeLimits  server.TimeLimits // only serve has them

	log      *slog.Logger
	access   server.Access
	listener net.Listener // nil for a worker with no address
	url      string       // where this machine reaches the listener
}

func (s *service) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&s.workers, "workers", runtime.GOMAXPROCS(0), "how many searches to run at once")
	flags.StringVar(&s.urlFile, "url-file", "", "write the server's URL to this `file` once it is ready; useful with port 0")
	s.token.AddTo(cmd, "require this bearer token")
	flags.StringVar(&s.usersFile, "users-file", "", "require a token from this `file`, which has a line of NAME ROLE TOKEN for each user")
	flags.BoolVar(&s.noAuth, "no-auth", false, "listen beyond loopback with no token")
	flags.StringSliceVar(&s.hosts, "allow-host", nil, "with no token, also answer to these host `names`, or to any with *")
	flags.BoolVar(&s.logJSON, "log-json", false, "log in JSON")
	flags.TextVar(&s.logLevel, "log-level", slog.LevelInfo, "log from this `level` up: debug, info, warn or error")
}

// prepare checks the settings and takes the port, so that a mistake shows before
// anything slow starts. If it succeeds, call release.
func (s *service) prepare(cmd *cobra.Command, moreSettings ...string) error {
	settings := []string{"listen", "workers", "url-file", cmdline.TokenSetting, "users-file", "no-auth", "allow-host", "log-json", "log-level"}
	if err := cmdline.FromEnv(cmd, append(settings, moreSettings...)...); err != nil {
		return err
	}
	if s.workers < 0 || s.workers > maxWorkers {
		return cmdline.UsageError{Err: fmt.Errorf("--workers is %d, and must be from 0 to %d", s.workers, maxWorkers)}
	}
	if limits := s.timeLimits; limits.Max > 0 && limits.Default > limits.Max {
		return cmdline.UsageError{Err: fmt.Errorf("--default-time-limit is %v, and must be at most --max-time-limit, %v", limits.Default, limits.Max)}
	}
	options := &slog.HandlerOptions{Level: s.logLevel}
	s.log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options))
	if s.logJSON {
		s.log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
	}
	if s.address == "" {
		return nil
	}
	if err := view.CheckOutput(s.urlFile); err != nil {
		return err
	}
	return s.listen()
}

func (s *service) listen() error {
	if err := s.readAccess(); err != nil {
		return err
	}
	address, err := net.ResolveTCPAddr("tcp", s.address)
	if err != nil {
		return cmdline.UsageError{Err: fmt.Errorf("--listen takes HOST:PORT, such as %s: %w", cmdline.DefaultListen, err)}
	}
	if !s.access.NeedsToken() && !s.noAuth && !address.IP.IsLoopback() {
		return cmdline.UsageError{Err: fmt.Errorf("other machines can reach %s; give --token, --token-file or --users-file, or --no-auth to let everyone in", s.address)}
	}
	if s.listener, err = net.ListenTCP("tcp", address); err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	host, _, _ := net.SplitHostPort(s.address)
	s.url = localURL(host, strconv.Itoa(s.listener.Addr().(*net.TCPAddr).Port))
	if host != "" && !address.IP.IsUnspecified() {
		s.access.Hosts = append(s.access.Hosts, host)
	}
	return nil
}

func (s *service) readAccess() (err error) {
	s.access = server.Access{NoAuth: s.noAuth, Hosts: s.hosts}
	if s.access.Token, err = s.token.Read(); err != nil || s.usersFile == "" {
		return err
	}
	text, err := cmdline.ReadText(s.usersFile)
	if err != nil {
		return fmt.Errorf("reading the users file: %w", err)
	}
	if s.access.Accounts, err = server.ParseAccounts(text); err != nil {
		return fmt.Errorf("the users file %s: %w", s.usersFile, err)
	}
	for _, account := range s.access.Accounts {
		if account.Token == s.access.Token {
			return fmt.Errorf("the users file %s: %q has the server's own token, and needs another", s.usersFile, account.Name)
		}
	}
	return nil
}

func (s *service) release() {
	if s.listener != nil {
		s.listener.Close()
	}
}

// localURL is where this machine reaches a server that listens on a host and port.
func localURL(host, port string) string {
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return (&url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)}).String()
}

// run works, and serves if there is a listener, until the command is told to stop.
func (s *service) run(cmd *cobra.Command, db *store.Store, withAPI bool) error {
	gauges := metrics.New(metrics.Build{Version: buildVersion(), Kernel: sweep.Kernel()})
	gauges.SetWorkers(s.workers)
	gauges.WatchDatabase(db.Pool(), db.Ping)
	if withAPI {
		gauges.WatchJobs(db.Monitored)
	}
	if s.listener != nil && s.urlFile != "" {
		if err := view.WriteOutput(cmd, s.urlFile, func(w io.Writer) error {
			_, err := fmt.Fprintln(w, s.url)
			return err
		}); err != nil {
			return err
		}
	}
	s.log.Info("started", "url", s.url, "workers", s.workers, "kernel", sweep.Kernel(), "token", s.access.NeedsToken())

	worker.MakeRoom(s.workers)
	group, ctx := errgroup.WithContext(cmd.Context())
	group.Go(func() error {
		return worker.Run(ctx, db, worker.Config{
			Workers: s.workers, Version: buildVersion(), Kernel: sweep.Kernel(), Observe: gauges.ObserveAttempt, Log: s.log,
		})
	})
	if s.listener != nil {
		config := server.Config{Store: db, Metrics: gauges, Log: s.log, Access: s.access, TimeLimits: s.timeLimits, MonitorOnly: !withAPI}
		group.Go(func() error { return server.New(config).Serve(ctx, s.listener) })
	}
	defer s.log.Info("stopped")
	return group.Wait()
}

// unlessInterrupted drops the error of a start that a signal cut short, which is a clean stop.
func unlessInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx))) {
		return nil
	}
	return err
}
