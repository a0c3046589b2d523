hints:
  - Run the cell below the sheet. It names the row and the column of a value that it cannot use.
  - After that, the command looks for repeated nodes, and counts the racks. Compare each row with the delivery note.
  - "The mistakes are in the last two rows: one node's name and two racks. After each edit, run the sheet's cell again, and then the cells below it."
blanks:
  "node-11;Observability;4;15,5;SSD;rack-b": "node-11;Observability;4;15,5;SSD;____"
  "node-12;Observability;4;15,5;SSD;rack-c": "____;Observability;4;15,5;SSD;____"
solution:
  edit_starter:
    "node-11;Observability;4;15,5;SSD;rack-a": "node-11;Observability;4;15,5;SSD;rack-b"
    "node-11;Observability;4;15,5;SSD;rack c": "node-12;Observability;4;15,5;SSD;rack-c"
  why: Run this cell, and then the two cells below it. The title, the semicolons and the capital letters did no harm. The tool finds many mistakes, but only the delivery note says which rack is right.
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
