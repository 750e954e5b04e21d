package embedded

import (
	"bufio"
	"io"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gopkg.in/natefinch/lumberjack.v2"
)

// maxLogMegabytes is the size at which the log is set aside, so that it never fills the disk.
const maxLogMegabytes = 2

var (
	severity = regexp.MustCompile(`[A-Z]+:  `)

	// consequence matches the FATAL lines that only follow from something else.
	consequence = regexp.MustCompile(`^(the database system is|terminating |connection to client lost)`)

	noSpace = regexp.MustCompile(`No space left on device|Dis[ck] quota exceeded|Quota exceeded`)
)

// fatalIn returns the message of a line of the log if it gives the cause of a failure, and else "".
func fatalIn(line string) string {
	found := severity.FindString(line) // the first, since a message may quote users' text
	if found != "FATAL:  " && found != "PANIC:  " {
		return ""
	}
	_, message, _ := strings.Cut(line, found)
	if consequence.MatchString(message) {
		return ""
	}
	return strings.Join(strings.Fields(found+message), " ")
}

// serverLog takes the server's output to its file. The output passes through this
// process because the line that matters most is the one that a full disk has no room for.
type serverLog struct {
	path       string
	pipe       *os.File    // for the server to write to
	outOfSpace atomic.Bool // set when the server fails for lack of it

	source *os.File
	done   chan struct{}

	mu          sync.Mutex
	last, fatal string
}

func openServerLog(path string) (_ *serverLog, err error) {
	l := &serverLog{path: path, done: make(chan struct{})}
	if l.source, l.pipe, err = os.Pipe(); err != nil {
		return nil, err
	}
	go background(l.copyToFile)
	return l, nil
}

// copyToFile goes on whatever becomes of the file, since the server would block if it stopped.
func (l *serverLog) copyToFile() {
	defer close(l.done)
	file := &lumberjack.Logger{Filename: l.path, MaxSize: maxLogMegabytes, MaxBackups: 1}
	defer file.Close()
	_ = file.Rotate() // so that no failure of an earlier start is quoted
	lines := bufio.NewReader(l.source)
	for line, err := lines.ReadString('\n'); err == nil; line, err = lines.ReadString('\n') {
		l.note(line)
		_, _ = io.WriteString(file, line)
	}
}

func (l *serverLog) note(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.last = strings.TrimSpace(line)
	if fatal := fatalIn(line); fatal != "" {
		l.fatal = fatal
		if noSpace.MatchString(fatal) {
			l.outOfSpace.Store(true)
		}
	}
}

// lastFatal returns the last FATAL or PANIC line since forget, or "".
func (l *serverLog) lastFatal() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.fatal
}

func (l *serverLog) lastLine() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.last
}

func (l *serverLog) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fatal = ""
}

func (l *serverLog) close() {
	l.pipe.Close()
	select {
	case <-l.done:
	case <-time.After(time.Second): // a child of a killed server still has the pipe
	}
	l.source.Close()
	<-l.done
}
