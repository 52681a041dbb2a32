package emit

import (
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestEveryNameOfTheRuntimeHasAnAlias(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, runtimePath)
	if err != nil {
		t.Fatal(err)
	}
	scope := loaded[0].Types.Scope()
	want := slices.DeleteFunc(scope.Names(), func(name string) bool {
		_, isForGeneratedCode := scope.Lookup(name).(*types.Func)
		return isForGeneratedCode || !scope.Lookup(name).Exported()
	})
	if got := slices.Sorted(slices.Values(aliasNames())); !slices.Equal(got, want) {
		t.Errorf("templates/aliases.go declares\n%v\nand the runtime\n%v", got, want)
	}
}
