package embedded

import (
	"bufio"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// maxLogBytes is the size at which the log becomes the old log, so that it never fills the disk.
const maxLogBytes = 2 * megabyte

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

func openServerLog(path string) (*serverLog, error) {
	file, err := rotate(path)
	if err != nil {
		return nil, err
	}
	l := &serverLog{path: path, done: make(chan struct{})}
	if l.source, l.pipe, err = os.Pipe(); err != nil {
		file.Close()
		return nil, err
	}
	go background(func() { l.copyTo(file) })
	return l, nil
}

func rotate(path string) (*os.File, error) {
	_ = os.Rename(path, path+".old") // there is none the first time
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// copyTo goes on whatever becomes of the file, since the server would block if it stopped.
func (l *serverLog) copyTo(file *os.File) {
	defer close(l.done)
	defer func() { file.Close() }()
	for lines, size := bufio.NewReader(l.source), 0; ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		l.note(line)
		if size += len(line); size > maxLogBytes {
			file.Close()
			file, _ = rotate(l.path)
			size = len(line)
		}
		_, _ = file.WriteString(line)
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
