hints:
  - Run the cell below the sheet. It names a row and a column, as a spreadsheet would show them.
  - Once every cell can be read, the command looks for repeated nodes and counts the racks. Hold each row against the delivery note.
  - The last row is node-12 in `rack-c`, and node-11 is in `rack-b`. Save the sheet again, then run both cells below it.
solution:
  edit_starter:
    "node-11;Observability;4;15,5;SSD;rack-a": "node-11;Observability;4;15,5;SSD;rack-b"
    "node-11;Observability;4;15,5;SSD;rack c": "node-12;Observability;4;15,5;SSD;rack-c"
  why: Save this, then run the two cells below it. The title, the semicolons and the capitals did no harm. The mistakes were in the facts, and only some of those can be found without the delivery note.
right:
  - cell: |
      !kubectl taint nodes node-10 node-11 node-12 dedicated=observability:NoSchedule
      !kubectl label nodes node-10 node-11 node-12 pool=observability disk-type=ssd failure-domain=rack-a
      !kubectl label nodes node-11 failure-domain=rack-b --overwrite
      !kubectl label nodes node-12 failure-domain=rack-c --overwrite
wrong:
  - edit_solution: {"rack-b": "rack-a"}
    then: ["!schedlab pools delivery.csv --dedicated observability | grep -v -e dry-run -e ' get ' | sh -e"]
    feedback: node-11 has `failure-domain=rack-a`, and the delivery note says `rack-b`
    lasting: true
  - cell: |
      !kubectl label nodes node-10 node-11 node-12 pool=observability disk-type=ssd failure-domain=rack-a
      !kubectl label nodes node-11 failure-domain=rack-b --overwrite
      !kubectl label nodes node-12 failure-domain=rack-c --overwrite
    feedback: lacks the taint `dedicated=observability:NoSchedule`
