package source

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// The parser's time and memory grow with the square of these, so they are checked before it starts.
const (
	maxDepth = 64
	maxKeys  = 5000
)

// Load reads a YAML file and decodes it into target, as Node.Decode does. The node places any later error.
func Load(fsys fs.FS, path string, target any) (*Node, error) {
	file, err := Read(fsys, path)
	if err != nil {
		return nil, err
	}
	root, err := file.YAML()
	if err != nil {
		return nil, err
	}
	return root, root.Decode(target)
}

// YAML parses the whole file. Its error is an *Error.
func (f *File) YAML() (*Node, error) { return f.YAMLPart(f.Text, 1) }

// YAMLPart parses lines of the file, such as front matter or a fenced block, that start at firstLine.
func (f *File) YAMLPart(text string, firstLine int) (*Node, error) {
	r := &reader{file: f, linesBefore: firstLine - 1, anchors: map[string]*Node{}}
	tokens := lexer.Tokenize(text)
	if err := r.checkShape(tokens); err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, r.syntaxError(err)
	}
	var root *Node
	for _, document := range parsed.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if root != nil {
			return nil, r.at(document.Body.GetToken()).Error("a second YAML document starts here", "keep one document in each file")
		}
		if root, err = r.convert(document.Body); err != nil {
			return nil, err
		}
	}
	if root == nil {
		root = &Node{File: f, Line: firstLine}
	}
	return root, nil
}

type reader struct {
	file        *File
	linesBefore int
	anchors     map[string]*Node
}

func (r *reader) at(t *token.Token) *Node {
	if t == nil || t.Position == nil {
		return &Node{File: r.file, Line: r.linesBefore + 1}
	}
	return &Node{File: r.file, Line: r.linesBefore + t.Position.Line, Column: t.Position.Column}
}

// checkShape refuses nesting and maps that are past the limits.
func (r *reader) checkShape(tokens token.Tokens) error {
	type block struct{ column, keys int }
	var blocks []block
	flowDepth := 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			flowDepth++
		case token.SequenceEndType, token.MappingEndType:
			flowDepth = max(flowDepth-1, 0)
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			if flowDepth > 0 {
				continue
			}
			isKey := t.Type == token.MappingValueType && t.Prev != nil
			if isKey {
				t = t.Prev
			}
			for len(blocks) > 0 && blocks[len(blocks)-1].column > t.Position.Column {
				blocks = blocks[:len(blocks)-1]
			}
			if len(blocks) == 0 || blocks[len(blocks)-1].column < t.Position.Column {
				blocks = append(blocks, block{column: t.Position.Column})
			}
			if isKey {
				blocks[len(blocks)-1].keys++
			}
			if blocks[len(blocks)-1].keys > maxKeys {
				return r.at(t).Error(fmt.Sprintf("this map has more than %d keys", maxKeys), "split the file")
			}
		}
		if len(blocks)+flowDepth > maxDepth {
			return r.at(t).Error(fmt.Sprintf("values are nested more than %d deep", maxDepth), "check the brackets and the indentation")
		}
	}
	return nil
}

func (r *reader) convert(value ast.Node) (*Node, error) {
	if value == nil {
		return r.at(nil), nil
	}
	node := r.at(value.GetToken())
	var err error
	switch value := value.(type) {
	case *ast.NullNode:
	case *ast.TagNode:
		if value.Start.Value != "!!str" {
			return nil, node.Error("the YAML tag "+strconv.Quote(value.Start.Value)+" means nothing here", `remove it, or put quotes around text that starts with "!"`)
		}
		return r.convert(value.Value)
	case *ast.MappingKeyNode:
		return r.convert(value.Value)
	case *ast.AnchorNode:
		if node, err = r.convert(value.Value); err == nil {
			r.anchors[value.Name.GetToken().Value] = node
		}
	case *ast.AliasNode:
		name := value.Value.GetToken().Value
		if r.anchors[name] == nil {
			return nil, node.Error("no anchor &"+name+" comes before this alias", `define the anchor first, or put quotes around text that starts with "*"`)
		}
		return r.anchors[name], nil
	case *ast.LiteralNode:
		node.Kind, node.Text, node.Literal = Scalar, value.Value.Value, value.Start.Type == token.LiteralType
	case *ast.SequenceNode:
		err = r.list(node, value.Values)
	case *ast.MappingNode:
		err = r.mapping(node, value.Values, value.IsFlowStyle)
	case *ast.MappingValueNode:
		err = r.mapping(node, []*ast.MappingValueNode{value}, false)
	default:
		node.Kind, node.Text = Scalar, value.GetToken().Value
	}
	if err != nil {
		return nil, err
	}
	if node.size = max(node.size, len(node.Text)+1); node.size > maxBytes {
		return nil, tooLarge(node)
	}
	return node, nil
}

func tooLarge(node *Node) *Error {
	return node.Error("with its aliases expanded, the file is larger than the limit of 1 MiB", "use fewer aliases")
}

func (r *reader) list(node *Node, values []ast.Node) error {
	node.Kind, node.size = List, 1
	for _, value := range values {
		item, err := r.convert(value)
		if err != nil {
			return err
		}
		node.Items, node.size = append(node.Items, item), node.size+item.size
	}
	return nil
}

func (r *reader) mapping(node *Node, pairs []*ast.MappingValueNode, inBraces bool) error {
	node.Kind, node.size = Map, 1
	seen := map[string]*Node{}
	var merged []*Node
	for i, pair := range pairs {
		key, err := r.convert(pair.Key)
		if err != nil {
			return err
		}
		value, err := r.convert(pair.Value)
		if err != nil {
			return err
		}
		if i == 0 && !inBraces {
			node.Line, node.Column = key.Line, key.Column
		}
		if node.size += key.size + value.size; node.size > maxBytes {
			return tooLarge(key)
		}
		switch {
		case pair.Key.IsMergeKey() && value.Kind == List:
			merged = append(merged, value.Items...)
			continue
		case pair.Key.IsMergeKey():
			merged = append(merged, value)
			continue
		case key.Kind != Scalar:
			return key.Error("a key must be a word", "put quotes around it")
		case inBraces && i > 0 && value.Kind == Null && len(node.Items) > 0 && splitsNumber(node.Items[len(node.Items)-1], key):
			number := node.Items[len(node.Items)-1]
			return number.Error(strconv.Quote(number.Text+","+key.Text)+" has a comma", "write a decimal point (0.5) and no thousands separator (1000)")
		case seen[key.Text] != nil:
			return repeated(key, seen[key.Text])
		}
		if value.Kind == Null {
			value = &Node{File: key.File, Line: key.Line, Column: key.Column}
		}
		seen[key.Text] = key
		node.Keys, node.Items = append(node.Keys, key), append(node.Items, value)
	}
	for _, base := range merged {
		if base.Kind != Map {
			return base.Error("<< merges keys and values, but this is "+base.Kind.String(), "")
		}
		for i, key := range base.Keys {
			if seen[key.Text] == nil {
				seen[key.Text] = key
				node.Keys, node.Items = append(node.Keys, key), append(node.Items, base.Items[i])
			}
		}
	}
	return nil
}

// splitsNumber says whether a comma cut a number in two: YAML reads {rate: 1,5} as {rate: 1, 5: null}.
func splitsNumber(before, after *Node) bool {
	const digits = "0123456789"
	return strings.TrimRight(before.Text, digits) != before.Text && strings.TrimLeft(after.Text, digits) != after.Text
}

func repeated(key, first *Node) *Error {
	return key.Error(fmt.Sprintf("the key %q is repeated; it is first on line %d", key.Text, first.Line), "keep one of them")
}
