package engines

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"

	"github.com/jackc/pgx/v5/stdlib"
)

// Postgres runs in a zone with an odd offset, so that nothing can lean on the session's.
var Postgres = &Engine{
	Name: "postgres", Dialect: "postgres",
	missing: func() string {
		if postgresProgram("initdb") == "" {
			return "install PostgreSQL 15 or later (apt-get install postgresql), and put initdb on PATH"
		}
		return ""
	},
	create: func(name string) (*Database, error) {
		s, err := postgresServer()
		if err != nil {
			return nil, err
		}
		return postgresDatabase(s, name, postgresDSN(s, name), "")
	},
}

// postgresDatabase makes a database that is reached at a URL, with further parameters for the driver alone.
func postgresDatabase(s *server, name, url, forDriver string) (*Database, error) {
	db, err := s.database(name, "pgx", url+forDriver, " WITH (FORCE)")
	db.Client = func(script string, options map[string]string) *exec.Cmd {
		args := []string{"-X", url}
		for option, value := range options {
			args = append(args, "-v", option+"="+value)
		}
		return exec.Command(postgresProgram("psql"), append(args, "-f", script)...)
	}
	return db, err
}

func postgresDSN(s *server, name string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", s.port, name)
}

func postgresProgram(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	// Debian keeps the server's programs off PATH.
	if paths, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name); paths != nil {
		return paths[len(paths)-1]
	}
	return ""
}

// unprivileged gives a folder to the user that a server is to run as, since these refuse to run as root.
func unprivileged(dir string) (*syscall.SysProcAttr, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return nil, err
	}
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, os.Chown(dir, uid, gid)
}

var postgresServer = sync.OnceValues(func() (*server, error) {
	s, err := newServer("postgres")
	if err != nil {
		return nil, err
	}
	attributes, err := unprivileged(s.dir)
	if err != nil {
		return nil, err
	}
	program := func(name string, args ...string) *exec.Cmd {
		command := exec.Command(postgresProgram(name), append([]string{"-D", s.dir}, args...)...)
		command.Dir, command.SysProcAttr = s.dir, attributes
		return command
	}
	if err := run(program("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")); err != nil {
		return nil, err
	}
	args := []string{"-p", strconv.Itoa(s.port), "-h", "127.0.0.1", "-k", "", "--timezone=Asia/Kathmandu"}
	if !Durable {
		args = append(args, "-F")
	}
	s.command, s.signal = func() *exec.Cmd { return program("postgres", args...) }, syscall.SIGQUIT
	if s.admin, err = sql.Open("pgx", postgresDSN(s, "postgres")); err != nil {
		return nil, err
	}
	return s, s.start()
})

// Disguised connects to a PostgreSQL database as a driver that is not pgx would.
func Disguised(db *Database) driver.Connector { return disguise{db} }

type disguise struct{ db *Database }

func (d disguise) Driver() driver.Driver { return stdlib.GetDefaultDriver() }

func (d disguise) Connect(context.Context) (driver.Conn, error) {
	conn, err := d.Driver().Open(d.db.DSN)
	if err != nil {
		return nil, err
	}
	return struct{ *stdlib.Conn }{conn.(*stdlib.Conn)}, nil
}
