// Package engines starts the databases that tests and benchmarks run on. Each server listens on
// loopback, lives in a temporary folder, and is started when it is first asked for.
package engines

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// An Engine is one kind of database.
type Engine struct {
	Name, Dialect string
	// Emulated marks a dialect that runs on H2, which says nothing of locks, collations or drivers.
	Emulated bool
	// InProcess marks an engine that has no server.
	InProcess bool

	// missing returns how to get the engine, or "" if it is here.
	missing func() string
	create  func(name string) (*Database, error)
}

// A Database is empty when it is made.
type Database struct {
	*sql.DB
	*Engine
	// Driver and DSN open another pool on it.
	Driver, DSN string
	// Client returns the engine's own client, set to run a script with options. It is nil if there is none.
	Client func(script string, options map[string]string) *exec.Cmd
	drop   func() error
	server *server
}

// ErrMissing means that an engine is not installed.
var ErrMissing = errors.New("not installed")

// Durable leaves the servers at their default settings, for benchmarks. Tests do without fsync.
var Durable bool

// All lists the engines.
func All() []*Engine {
	return []*Engine{SQLite, Postgres, DuckDB, MySQL, vendorOrH2("sqlserver"), vendorOrH2("oracle")}
}

var databases atomic.Int64

// Create makes a database.
func (e *Engine) Create() (*Database, error) {
	if hint := e.missing(); hint != "" {
		return nil, fmt.Errorf("%s is %w: %s", e.Name, ErrMissing, hint)
	}
	db, err := e.create(fmt.Sprintf("scd_%d", databases.Add(1)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Name, err)
	}
	if db.Engine = e; db.DB == nil {
		db.DB, err = sql.Open(db.Driver, db.DSN)
	}
	return db, err
}

// Drop closes the database and frees its space.
func (db *Database) Drop() error { return errors.Join(db.Close(), db.drop()) }

// Crash ends the database's server without a shutdown. Other databases share it.
func (db *Database) Crash() { db.server.stop() }

// Restart brings the server back, and drops the pool's idle connections, which died with it.
func (db *Database) Restart() error {
	db.SetMaxIdleConns(0)
	db.SetMaxIdleConns(2)
	return db.server.start()
}

var scratch = sync.OnceValues(func() (string, error) {
	dir, err := os.MkdirTemp("", "scdgen-engines-")
	if err != nil {
		return "", err
	}
	onStop(func() { _ = os.RemoveAll(dir) })
	return dir, os.Chmod(dir, 0o755)
})

var (
	stopLock sync.Mutex
	stoppers []func()
)

func onStop(stop func()) {
	stopLock.Lock()
	defer stopLock.Unlock()
	stoppers = append(stoppers, stop)
}

// Stop ends the servers and removes their files.
func Stop() {
	for i := len(stoppers) - 1; i >= 0; i-- {
		stoppers[i]()
	}
	stoppers = nil
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// A server is a process, and the pool that manages it.
type server struct {
	port    int
	dir     string
	command func() *exec.Cmd
	signal  os.Signal
	admin   *sql.DB
	process *exec.Cmd
	exited  chan error
}

func newServer(name string) (*server, error) {
	root, err := scratch()
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	s := &server{port: port, dir: filepath.Join(root, name)}
	onStop(func() { s.stop() })
	return s, errors.Join(err, os.Mkdir(s.dir, 0o755))
}

func run(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command.Path, err, output)
	}
	return nil
}

// start runs the server and waits until it answers.
func (s *server) start() error {
	logPath := s.dir + ".log"
	log, err := os.Create(logPath)
	if err != nil {
		return err
	}
	s.process, s.exited = s.command(), make(chan error, 1)
	s.process.Stdout, s.process.Stderr = log, log
	if err := errors.Join(s.process.Start(), log.Close()); err != nil {
		s.process = nil
		return err
	}
	go func() { s.exited <- s.process.Wait() }()
	for deadline := time.Now().Add(90 * time.Second); time.Now().Before(deadline) && len(s.exited) == 0; time.Sleep(50 * time.Millisecond) {
		if err = s.admin.Ping(); err == nil {
			return nil
		}
	}
	output, _ := os.ReadFile(logPath)
	return fmt.Errorf("the server did not start: %w\n%s", err, output)
}

func (s *server) stop() {
	if s.process != nil {
		_ = s.process.Process.Signal(s.signal) // it may have ended already
		<-s.exited                             //nolint:errcheck // it was told to end
		s.process = nil
	}
}

// database makes a database on the server.
func (s *server) database(name, driver, dsn, dropOptions string) (*Database, error) {
	_, err := s.admin.Exec("CREATE DATABASE " + name)
	return &Database{Driver: driver, DSN: dsn, server: s, drop: func() error {
		_, err := s.admin.Exec("DROP DATABASE " + name + dropOptions)
		return err
	}}, err
}

func inPath(program, hint string) func() string {
	return func() string {
		if _, err := exec.LookPath(program); err != nil {
			return hint
		}
		return ""
	}
}

// withInput returns the command with a script as its standard input.
func withInput(command *exec.Cmd, script string) *exec.Cmd {
	text, err := os.ReadFile(script)
	command.Stdin, command.Err = bytes.NewReader(text), errors.Join(command.Err, err)
	return command
}
