package load

import (
	"go/ast"
	"go/format"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/scdgen/scdgen/gen/internal/diag"
)

// CheckNeeds reports the hidden declarations that a dimension lacks, or that would make it differ between machines.
func (p *Package) CheckNeeds(dimension string, diags *diag.List) {
	p.checkNeeds(p.listed, dimension, diags)
}

func (imp *importer) checkNeeds(pkg *packages.Package, name string, diags *diag.List) {
	o := imp.outline(pkg)
	visible := visibleOf(o.types[name])
	if visible == nil {
		for _, d := range o.types[name] {
			imp.reportHidden(d, name, "", diags)
		}
		return
	}
	if visible.needed {
		return
	}
	visible.needed = true
	if !hasField(visible.spec, isTagged) {
		if visibleOf(o.valueMethods[name]) != nil {
			return // it is stored through its methods, whatever is inside it
		}
		for _, method := range o.valueMethods[name] {
			if !method.hidden.setAside {
				imp.reportHidden(method, name+".Value", "", diags)
			}
		}
	}
	for _, d := range o.types[name] {
		if d.hidden != nil && !d.hidden.setAside && imp.text(d) != imp.text(visible) {
			imp.reportRival(d, diags)
		}
	}
	isStored := func(field *ast.Field) bool { return scdTag(field) != "-" && (isEmbedded(field) || isTagged(field)) }
	imp.references(pkg, visible, isStored, func(pkg *packages.Package, name string) { imp.checkNeeds(pkg, name, diags) })
}

// CheckSkipped reports the types that look like dimensions, or were ones, and would be passed over in silence.
// orphan returns the generated file that would be removed with a type, or "". Call CheckNeeds on every dimension first.
func (p *Package) CheckSkipped(orphan func(name string) string, diags *diag.List) {
	o := p.outline(p.listed)
	for _, name := range o.strays {
		p.reportStray(name, diags)
	}
	for name, declarations := range o.types {
		visible, file := visibleOf(declarations), orphan(name)
		if visible != nil && visible.needed && file == "" {
			continue
		}
		for _, d := range declarations {
			tagged := hasField(d.spec, isTagged)
			switch {
			case d.hidden == nil:
				p.checkVisible(d, file != "", diags)
			case !d.hidden.setAside && tagged && visible != nil:
				if p.text(d) != p.text(visible) {
					p.reportRival(d, diags)
				}
			case !d.hidden.setAside && tagged:
				p.reportHidden(d, name, "", diags)
			case file != "" && visible == nil && (tagged || !d.isPlainStruct() || hasField(d.spec, isEmbedded)):
				p.reportHidden(d, name, ", or delete "+file+" if it is a dimension no more", diags)
			}
		}
	}
}

// checkVisible looks at a type that Go builds, and that is not a dimension now.
func (p *Package) checkVisible(d *declaration, wasDimension bool, diags *diag.List) {
	if !d.isPlainStruct() && !d.needed && hasField(d.spec, isKeyField) && !ast.IsGenerated(d.file) {
		p.reportStray(d.name, diags)
	}
	before := len(*diags)
	p.checkParts(p.listed, d, wasDimension, nil, diags)
	if wasDimension && len(*diags) == before {
		if obj := p.check(p.listed).Scope().Lookup(d.name.Name); obj != nil && isBroken(obj.Type()) {
			diags.Addf(p.fset.Position(d.name.Pos()), "%s was a dimension, and is now made of a type that does not compile; fix that type's declaration or its import", d.name)
		}
	}
}

// checkParts reports the hidden types from which another may take all its tags.
func (imp *importer) checkParts(pkg *packages.Package, whole *declaration, wasDimension bool, seen []*declaration, diags *diag.List) {
	if slices.Contains(seen, whole) {
		return
	}
	imp.references(pkg, whole, isEmbedded, func(pkg *packages.Package, name string) {
		declarations := imp.outline(pkg).types[name]
		if visible := visibleOf(declarations); visible != nil {
			imp.checkParts(pkg, visible, wasDimension, append(seen, whole), diags)
			return
		}
		for _, d := range declarations {
			if wasDimension || !d.hidden.setAside && hasField(d.spec, isTagged) {
				imp.reportHidden(d, name, "", diags)
			}
		}
	})
}

func isBroken(t types.Type) bool {
	invalid := types.Typ[types.Invalid]
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
			return field.Embedded() && field.Type().Underlying() == invalid
		})
	}
	return t.Underlying() == invalid
}

func (imp *importer) text(d *declaration) string {
	var text strings.Builder
	_ = format.Node(&text, imp.fset, d.spec.Type) // a builder takes all that is written
	return text.String()
}

func (imp *importer) reportHidden(d *declaration, what, otherFix string, diags *diag.List) {
	diags.Addf(imp.fset.Position(d.name.Pos()), "%s is hidden by %s; %s%s", what, d.hidden.cause, d.hidden.fix, otherFix)
}

func (imp *importer) reportRival(d *declaration, diags *diag.List) {
	diags.Addf(imp.fset.Position(d.name.Pos()),
		"%s is declared differently for another build, so the output would depend on the machine; declare it once, in a file that every build has", d.name)
}

func (imp *importer) reportStray(name *ast.Ident, diags *diag.List) {
	diags.Addf(imp.fset.Position(name.Pos()),
		`%s has an scd key but is not declared as a dimension is; write "type %[1]s struct {" outside any function, or remove its scd tags`, name)
}
