package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// publish makes a Git repository of the checkout's root module, and returns the variables that send the go command to it.
func publish(t *testing.T) (env []string) {
	t.Helper()
	repository := filepath.Join(t.TempDir(), "scdgen")
	for _, folder := range []string{"cmd", "gen", "runtime", "templates"} {
		if err := os.CopyFS(filepath.Join(repository, folder), os.DirFS(filepath.Join("../..", folder))); err != nil {
			t.Fatal(err)
		}
	}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	env = []string{
		"CHECKOUT=" + checkout, "REPOSITORY=" + repository, "GOPRIVATE=github.com/scdgen/scdgen", "GOFLAGS=",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://github.com/scdgen/scdgen",
		// The same files then have the same version, which the module cache holds once.
		"GIT_AUTHOR_DATE=2024-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2024-01-01T00:00:00Z",
	}
	shell(t, repository, env, `cp "$CHECKOUT/go.mod" "$CHECKOUT/go.sum" .
		git init -q -b main; git add .; git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Publish`)
	return append(env, "COMMIT="+strings.TrimSpace(shell(t, repository, env, "git rev-parse HEAD")))
}

func shell(t *testing.T, dir string, env []string, script string) string {
	t.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// Each way installs scdgen and names the command. The job is the same after all of them.
func TestWaysToInstall(t *testing.T) {
	const (
		tool    = "github.com/scdgen/scdgen/cmd/scdgen"
		getTool = "go get -tool " + tool + "@$COMMIT; scdgen() { go tool scdgen \"$@\"; }"
	)
	env := publish(t)
	for way, install := range map[string]string{
		"go install": `GOBIN="$PWD/../bin" go install ` + tool + `@$COMMIT; PATH="$PWD/../bin:$PATH"; scdgen version | grep v0.0.0-20240101
			go get github.com/scdgen/scdgen/runtime/scd@$COMMIT`,
		"go get -tool": getTool + "; scdgen version | grep v0.0.0-20240101",
		"vendored":     getTool + "; go mod vendor; export GOFLAGS=-mod=vendor GOPROXY=off",
		// The struct embeds one from another module of the workspace.
		"workspace": getTool + `; mkdir ../common; (cd ../common; go mod init example.com/common; go work init; mv go.work ..; go work use . "../the shop")
			printf 'package common\ntype Place struct { Town string %s }\n' '"scd:\"type2\""' > ../common/place.go
			printf 'package shop\nimport "example.com/common"\ntype Store struct {\nID int %s\ncommon.Place\n}\n' '"scd:\"key\""' > store.go
			scdgen; grep -q town scd/sqlite/store_load.sql`,
	} {
		t.Run(way, func(t *testing.T) {
			shell(t, t.TempDir(), env, `mkdir "the shop"; cd "the shop"; go mod init example.com/shop
				printf 'package shop\ntype Customer struct {\nCode string %s\nCity string %s\n}\n' '"scd:\"key\""' '"scd:\"type2\""' > customer.go
				`+install+`
				scdgen ./...; scdgen check ./...; grep -q city scd/sqlite/customer_load.sql; go vet ./...`)
		})
	}
}

func TestCrossCompiles(t *testing.T) {
	for _, target := range []string{"GOOS=windows GOARCH=amd64", "GOOS=darwin GOARCH=arm64"} {
		shell(t, ".", strings.Fields(target), "go build -o /dev/null . ../../runtime/...")
	}
}
