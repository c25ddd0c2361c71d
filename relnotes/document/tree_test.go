package document

import (
	"encoding/json"
	"reflect"
	"testing"
)

func FuzzTreeAgreesWithUnmarshal(f *testing.F) {
	for _, seed := range []string{
		`{"mill":[1,-2.5,1e30,true,false,null,{},[]],"a\"b":{"lid":""}}`, `"oak \\\" \b\f\n\u0001\u2028 é 🍎 <&>"`,
		`["ends in a backslash\\","next"]`, "\"\xff\"", `7`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var value any = text
		_ = json.Unmarshal([]byte(text), &value) // what is not JSON is tried as a string
		data, err := marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		var want any
		if err := json.Unmarshal(data, &want); err != nil {
			t.Fatal(err)
		}
		got, err := treeOf(data, nil)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %#v and %v, want %#v", data, got, err, want)
		}
	})
}

func TestTreeOfStopsAtWhatIsCutOff(t *testing.T) {
	for _, data := range []string{``, `[1,`, `{"lid":`, `{"lid`, `["oak\`} {
		if _, err := treeOf([]byte(data), nil); err == nil {
			t.Errorf("%s gives no error", data)
		}
	}
}
